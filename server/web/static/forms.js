// @ts-check
// Sends forms without leaving the page, so that a refusal appears beside all that was typed. Markup asks for more with:
//   data-confirm="TEXT"  on a form: ask first
//   data-into="ID"       on a form or its button: put the reply, a fragment, into that element
//   data-submit          on a field: send its form when it changes
//   data-live="ID"       on a field: press that button as the user types
//   data-load="URL"      on an element: fill it with that fragment; within <details>, once opened
//   data-print, data-back  on a button

const headers = { "Zhubi-Script": "1" };
const offline = "连接不上朱笔。请检查网络，或确认朱笔仍在运行，然后重试。";

/** @param {Element} place @param {string} text */
function showProblem(place, text) {
  const problem = Object.assign(document.createElement("p"), { className: "problem", textContent: text });
  problem.setAttribute("role", "alert");
  place.append(problem);
  problem.scrollIntoView({ block: "nearest" });
}

/** @param {Element} element */
async function load(element) {
  const address = element.getAttribute("data-load") ?? "";
  element.removeAttribute("data-load");
  const reply = await fetch(address, { headers }).catch(() => null);
  if (reply?.ok) element.innerHTML = await reply.text();
  else element.textContent = reply ? await reply.text() : offline;
}

/** @param {string} address */
function go(address) {
  const target = new URL(address, location.href);
  if (target.href === location.href) location.reload();
  else location.assign(target);
}

/**
 * @param {HTMLFormElement} form @param {HTMLElement | null} button
 * @returns {Promise<boolean>} whether the browser is leaving the page
 */
async function send(form, button) {
  const data = new FormData(form);
  const name = button?.getAttribute("name");
  if (name) data.set(name, button?.getAttribute("value") ?? "");
  const body = form.enctype === "multipart/form-data" ? data : new URLSearchParams(/** @type {any} */ (data));
  const into = document.getElementById(button?.dataset.into ?? form.dataset.into ?? "");
  const reply = await fetch(button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "", { method: "POST", headers, body }).catch(() => null);
  const next = reply?.headers.get("Zhubi-Location");
  if (next) {
    form.dispatchEvent(new Event("saved", { bubbles: true }));
    go(next);
    return true;
  }
  const text = reply ? await reply.text() : offline;
  form.querySelectorAll(".problem").forEach((problem) => problem.remove());
  if (reply?.ok && into) {
    into.innerHTML = text;
    return false;
  }
  into?.replaceChildren();
  showProblem(into ?? button?.closest("[data-problems]") ?? form, text);
  // Otherwise, choosing the same file again once it is mended would be no change.
  form.querySelectorAll("input[type=file][data-submit]").forEach((input) => { /** @type {HTMLInputElement} */ (input).value = ""; });
  return false;
}

document.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.method !== "post") return;
  event.preventDefault();
  if (form.hasAttribute("aria-busy") || (form.dataset.confirm && !confirm(form.dataset.confirm))) return;
  form.setAttribute("aria-busy", "true");
  if (!(await send(form, event.submitter).catch(() => false))) form.removeAttribute("aria-busy");
});

document.addEventListener("change", (event) => {
  const field = /** @type {HTMLInputElement} */ (event.target);
  if (field.hasAttribute("data-submit") && field.checkValidity()) field.form?.requestSubmit(document.getElementById(field.dataset.submit ?? ""));
});

let typing = 0;
document.addEventListener("input", (event) => {
  const field = /** @type {HTMLInputElement} */ (event.target);
  const button = document.getElementById(field.dataset.live ?? "");
  if (!button) return;
  const press = () => { if (field.form?.hasAttribute("aria-busy")) typing = setTimeout(press, 100); else button.click(); };
  clearTimeout(typing);
  typing = setTimeout(press, 400);
});

document.addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  if (target.closest("[data-print]")) print();
  if (target.closest("[data-back]")) history.back();
});

document.addEventListener("toggle", (event) => {
  /** @type {Element} */ (event.target).querySelectorAll(":scope[open] > [data-load]").forEach(load);
}, true);
document.querySelectorAll(":not(details) > [data-load]").forEach(load);

// A page that the browser kept for its back button may show marks that have changed since.
addEventListener("pageshow", (event) => { if (event.persisted) location.reload(); });
