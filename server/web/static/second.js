// @ts-check
// The language model's settings, and its drafts of comments.

import { showProblem } from "./forms.js";
import { request } from "./request.js";

// A draft is only put into the comment's box, where the teacher reads it before she confirms the card.
document.addEventListener("click", async (event) => {
  const button = /** @type {Element} */ (event.target).closest("[data-draft-comment]");
  const remarks = button?.parentElement;
  const box = /** @type {HTMLInputElement | null | undefined} */ (remarks?.querySelector("[name=comment]"));
  if (!button || !remarks || !box || button.hasAttribute("aria-busy")) return;
  const [label, before] = [button.textContent, box.value];
  remarks.querySelector(".problem")?.remove();
  button.setAttribute("aria-busy", "true");
  button.textContent = "正在起草…";
  const { ok, text } = await request(button.getAttribute("data-draft-comment") ?? "", { method: "POST" });
  button.removeAttribute("aria-busy");
  button.textContent = label;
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
