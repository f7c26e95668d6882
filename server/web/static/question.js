// @ts-check
// The question editor: a new empty row once the last is used, a trial that follows the edits, and no edit lost unawares.

import { guardLeaving } from "./browser.js";

const editor = document.querySelector("#question [data-unsaved]");
let unsaved = false;

/** @param {Element} field */
function keepAnEmptyRow(field) {
  const row = field.closest(".way tbody tr:last-child");
  if (!row) return;
  const empty = /** @type {Element} */ (row.cloneNode(true));
  empty.querySelectorAll("input").forEach((input) => { input.value = ""; });
  row.after(empty);
}

editor?.addEventListener("input", (event) => {
  const field = /** @type {Element} */ (event.target);
  unsaved ||= !field.matches("[name=mode]") && document.getElementById("save") !== null;
  keepAnEmptyRow(field);
  const trial = /** @type {HTMLTextAreaElement} */ (document.querySelector("[name=trial]"));
  if (trial.value) trial.dispatchEvent(new Event("input", { bubbles: true }));
});
document.addEventListener("saved", () => { unsaved = false; });
if (editor) guardLeaving(() => unsaved);
