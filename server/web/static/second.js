// @ts-check
// The language model's settings, and its drafts of comments.

import { showProblem } from "./forms.js";
import { request } from "./request.js";

/** The drafts under way, which a second press of their button stops. @type {WeakMap<Element, AbortController>} */
const stoppers = new WeakMap();

// A draft is only put into the comment's box, where the teacher reads it before she confirms the card.
document.addEventListener("click", async (event) => {
  const button = /** @type {Element} */ (event.target).closest("[data-draft-comment]");
  const remarks = button?.parentElement;
  const box = /** @type {HTMLInputElement | null | undefined} */ (remarks?.querySelector("[name=comment]"));
  if (!button || !remarks || !box) return;
  if (stoppers.has(button)) return stoppers.get(button)?.abort();
  const [label, before, stopper] = [button.textContent, box.value, new AbortController()];
  remarks.querySelector(".problem")?.remove();
  stoppers.set(button, stopper);
  button.textContent = "停止起草";
  const { ok, text } = await request(button.getAttribute("data-draft-comment") ?? "", { method: "POST", signal: stopper.signal });
  stoppers.delete(button);
  button.textContent = label;
  if (stopper.signal.aborted) return;
  if (!ok) return showProblem(remarks, text);
  if (box.value !== before) return showProblem(remarks, `你已经改了评语，草稿没有填入：${text}`);
  if (document.activeElement === button) box.focus();
  box.value = text;
  box.dispatchEvent(new Event("input", { bubbles: true }));
});

// A preset fills in its address, unless the administrator has typed another.
const form = /** @type {HTMLFormElement | null} */ (document.getElementById("llm"));
const presets = form?.querySelector("select");
presets?.addEventListener("change", () => {
  const address = /** @type {HTMLInputElement} */ (form?.elements.namedItem("url"));
  if ([...presets.options].some((option) => option.dataset.url === address.value)) address.value = presets.selectedOptions[0].dataset.url ?? "";
});
