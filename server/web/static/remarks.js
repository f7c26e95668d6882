// @ts-check
// A card's comment and reason. Those already used on its question are offered below whichever box has the focus.

import { deck, setState } from "./cards.js";
import { request } from "./request.js";

const offered = 8;
const choices = Object.assign(document.createElement("p"), { className: "choices" });
/** @type {string[]} */
let used = [];

/** @param {ParentNode} card @param {"comment" | "reason"} name */
export const remarkOf = (card, name) => /** @type {HTMLInputElement | null} */ (card.querySelector(`.remarks [name=${name}]`));

/** @param {HTMLElement} card @param {"comment" | "reason"} name */
export function openRemark(card, name) {
  if (name === "reason") card.classList.add("overridden");
  remarkOf(card, name)?.focus();
}

/** Takes the fields for a save. A comment is sent only if it has changed, since a group's members may have others. @param {HTMLElement} card */
export function takeRemarks(card) {
  const [comment, reason] = [remarkOf(card, "comment"), remarkOf(card, "reason")];
  /** @type {Record<string, string>} */
  const fields = { reason: reason?.value ?? "" };
  if (comment && comment.value !== comment.defaultValue) fields.comment = comment.defaultValue = comment.value;
  return fields;
}

/** Shows the stored remarks. @param {HTMLElement} card @param {ParentNode} stored the card as the server sent it */
export function resetRemarks(card, stored = card) {
  const [comment, reason] = [remarkOf(card, "comment"), remarkOf(card, "reason")];
  if (!comment || !reason) return;
  comment.value = comment.defaultValue = remarkOf(stored, "comment")?.defaultValue ?? "";
  reason.value = "";
  card.classList.remove("overridden");
}

/** Keeps a refused save's comment in its box, to be sent again. @param {HTMLElement} card */
export function keepRemarks(card) {
  const comment = remarkOf(card, "comment");
  if (!comment?.value) return;
  const text = comment.value;
  comment.defaultValue = "";
  comment.value = text;
}

/** @param {HTMLInputElement} box @param {string} typed */
function offer(box, typed) {
  const matching = used.filter((text) => text.includes(typed.trim())).slice(0, offered);
  choices.replaceChildren(...matching.map((text) => Object.assign(document.createElement("button"), { type: "button", tabIndex: -1, textContent: text })));
  box.parentElement?.append(choices);
}

/** @param {HTMLInputElement} box @param {Element} choice */
function pick(box, choice) {
  for (const other of choices.children) other.classList.toggle("picked", other === choice);
  box.value = choice.textContent ?? "";
  setState(/** @type {HTMLElement} */ (box.closest(".card")), "typed", "尚未确认");
}

/** Fills the box with the next or the previous choice. @param {HTMLInputElement} box @param {1 | -1} by */
export function pickNext(box, by) {
  const all = [...choices.children];
  const at = all.findIndex((choice) => choice.matches(".picked"));
  const next = all[((at < 0 ? Math.min(by, 0) : at + by) + all.length) % all.length];
  if (next) pick(box, next);
}

/** @param {EventTarget | null} target */
const asRemark = (target) => (target instanceof HTMLInputElement && target.closest(".remarks") ? target : null);

deck?.addEventListener("focusin", async (event) => {
  const box = asRemark(event.target);
  if (!box) return;
  used = [];
  offer(box, "");
  const { ok, headers, text } = await request(box.parentElement?.dataset.phrases ?? "");
  if (!ok || !headers.get("Content-Type")?.startsWith("application/json") || box !== document.activeElement) return;
  used = JSON.parse(text)[`${box.name}s`].map((/** @type {{text: string}} */ phrase) => phrase.text);
  offer(box, box.value === box.defaultValue ? "" : box.value);
});
deck?.addEventListener("input", (event) => {
  const box = asRemark(event.target);
  if (box) offer(box, box.value);
});
deck?.addEventListener("focusout", (event) => { if (asRemark(event.target)) choices.remove(); });
// The box keeps the focus, so that Enter confirms the card.
choices.addEventListener("mousedown", (event) => event.preventDefault());
choices.addEventListener("click", (event) => {
  const [box, choice] = [asRemark(document.activeElement), /** @type {Element} */ (event.target).closest("button")];
  if (box && choice) pick(box, choice);
});
