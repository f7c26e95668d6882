// @ts-check
// Sends forms without leaving the page, so that a refusal appears beside all that was typed. Markup asks for more with:
//   data-confirm="TEXT"  on a form: ask first
//   data-into="ID"       on a form, its button or a link: put the reply, a fragment, into that element
//   data-submit[="ID"]   on a field: send its form, by that button, when it changes
//   data-live="ID"       on a field: press that button as the user types
//   data-load="URL"      on an element: fill it with that fragment; within <details>, once opened
//   data-download        on a form: leave it to the browser, since its reply is a file
//   data-stop            on a button in a form: give up waiting for the reply; it is shown only meanwhile
//   data-print, data-back  on a button

import { senderOf, submit } from "./browser.js";
import { request } from "./request.js";
import { atRest } from "./saves.js";

/** The latest request for each element, so that a slow reply cannot replace a newer one. @type {WeakMap<Element, symbol>} */
const turns = new WeakMap();

/** @param {Element} place @param {string} text */
export function showProblem(place, text) {
  const problem = Object.assign(document.createElement("p"), { className: "problem", textContent: text });
  problem.setAttribute("role", "alert");
  place.append(problem);
  problem.scrollIntoView({ block: "nearest" });
}

/**
 * Marks an element as busy until its latest turn ends. The function returned ends this turn, and says if it was the latest.
 * @param {Element} element
 */
function takeTurn(element) {
  const turn = Symbol();
  turns.set(element, turn);
  element.setAttribute("aria-busy", "true");
  return () => {
    const latest = turns.get(element) === turn;
    if (latest) element.removeAttribute("aria-busy");
    return latest;
  };
}

/** @param {Element} element @param {string | null} address */
export async function load(element, address) {
  element.removeAttribute("data-load");
  element.setAttribute("data-loaded", address ?? "");
  const endTurn = takeTurn(element);
  const { ok, text } = await request(address ?? "");
  if (endTurn()) element[ok ? "innerHTML" : "textContent"] = text;
}

/** @param {Element} element */
const fill = (element) => load(element, element.getAttribute("data-load"));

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
  const endTurn = into && takeTurn(into);
  const stopper = new AbortController();
  form.querySelector("[data-stop]")?.addEventListener("click", () => stopper.abort(), { once: true });
  await atRest();
  const { ok, headers, text } = await request(button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "", { method: "POST", body, signal: stopper.signal });
  const next = headers.get("Zhubi-Location");
  if (next) {
    form.dispatchEvent(new Event("saved", { bubbles: true }));
    go(next);
    return true;
  }
  if ((endTurn && !endTurn()) || stopper.signal.aborted) return false;
  form.querySelectorAll(".problem").forEach((problem) => problem.remove());
  if (ok && into) {
    into.innerHTML = text;
    // A secret is shown only once, and the form may be far below it.
    into.querySelector(".secret")?.scrollIntoView({ block: "center" });
    return false;
  }
  // What a button put in place is out of date now; what a form did is kept.
  // A hidden form has nowhere else to say why.
  const place = button?.dataset.into || form.hidden ? into : null;
  place?.replaceChildren();
  showProblem(place ?? button?.closest("[data-problems]") ?? form, text);
  return false;
}

document.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.method !== "post" || event.defaultPrevented || form.hasAttribute("data-download")) return;
  event.preventDefault();
  const button = senderOf(event);
  // A preview that follows the user's edits must swallow neither their next edit nor their press of a button.
  const quiet = button?.hidden && button.dataset.into;
  if (!quiet && (form.hasAttribute("aria-busy") || (form.dataset.confirm && !confirm(form.dataset.confirm)))) return;
  if (!quiet) form.setAttribute("aria-busy", "true");
  if (!(await send(form, button)) && !quiet) form.removeAttribute("aria-busy");
});

document.addEventListener("change", (event) => {
  const field = /** @type {HTMLInputElement} */ (event.target);
  const id = field.dataset.submit;
  if (id === undefined || !field.checkValidity()) return;
  if (id) document.getElementById(id)?.click();
  else if (field.form) submit(field.form);
});

let typing = 0;
document.addEventListener("input", (event) => {
  const field = /** @type {HTMLInputElement} */ (event.target);
  const button = document.getElementById(field.dataset.live ?? "");
  if (!button) return;
  const into = document.getElementById(button.dataset.into ?? "");
  if (into) takeTurn(into);
  clearTimeout(typing);
  typing = setTimeout(() => button.click(), 300);
});

document.addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  // Otherwise, choosing the same file again once it is mended would be no change.
  if (target instanceof HTMLInputElement && target.type === "file") target.value = "";
  if (target.closest("[data-print]")) print();
  if (target.closest("[data-back]")) history.back();
  const link = target.closest("a[data-into]");
  const into = document.getElementById(link?.getAttribute("data-into") ?? "");
  if (link && into) {
    event.preventDefault();
    load(into, link.getAttribute("href"));
  }
});

document.addEventListener("toggle", (event) => {
  /** @type {Element} */ (event.target).querySelectorAll(":scope[open] > [data-load]").forEach(fill);
}, true);
for (const element of document.querySelectorAll("[data-load]")) if (!element.matches("details:not([open]) > *")) fill(element);

// A page that the browser kept for its back button may show marks that have changed since.
addEventListener("pageshow", (event) => { if (event.persisted) location.reload(); });
