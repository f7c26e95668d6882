// @ts-check
// Which card the keys go to. Cards keep their places once shown, and more are fetched before the cursor reaches the last.

import { boxOf, cards, deck } from "./cards.js";
import { showProblem } from "./forms.js";
import { parse, request } from "./request.js";

/** More cards are fetched when fewer than these lie ahead, unless the page asks for another number. */
const reserve = 10;

/** A card, or what follows the last. @type {HTMLElement} */
export let current;
/** When the current card appeared, if the cursor had to wait for it. */
export let appearedAt = performance.now();
/** Set while the cursor is on no card, and waits for the server to say which. @type {symbol | null} */
let errand = null;
/** The start of a score that was typed before its card appeared. Losing it would make .5 of 2.5. */
let early = "";

const moreForm = () => /** @type {HTMLFormElement | null} */ (document.getElementById("more"));
const stops = () => [...cards(), moreForm() ?? /** @type {HTMLElement} */ (document.getElementById("end"))];

export const waiting = () => errand !== null || current === moreForm();

/** @param {string} key */
export function typeEarly(key) { early = key === "Backspace" ? early.slice(0, -1) : early + key; }

/** @returns {boolean} whether anything had been typed */
export function dropEarly() {
  const typed = early !== "";
  early = "";
  return typed;
}

/** @param {HTMLElement} stop */
export function choose(stop) {
  current?.classList.remove("current");
  [current, errand, early] = [stop, null, ""];
  current.classList.add("current");
  if (cards().length - stops().indexOf(current) <= Number(moreForm()?.dataset.reserve ?? reserve)) fetchMore();
}

export function focus() {
  const box = boxOf(current);
  // On a tablet, focus would cover the answer with a keyboard.
  if (!box || matchMedia("(pointer: coarse)").matches) return blur();
  box.focus({ preventScroll: true });
  box.select();
}

function blur() { /** @type {HTMLElement | null} */ (document.activeElement)?.blur(); }

/** @param {HTMLElement} stop */
export function moveTo(stop) {
  choose(stop);
  current.scrollIntoView({ block: "nearest" });
  focus();
}

/** @param {number} by */
export function step(by) {
  const all = stops();
  moveTo(all[Math.max(0, Math.min(all.indexOf(current) + by, all.length - 1))]);
}

/** @param {HTMLElement} stop */
function arrive(stop) {
  const typed = early;
  moveTo(stop);
  appearedAt = performance.now();
  const box = boxOf(stop);
  if (!box || !typed) return;
  box.focus();
  box.value = typed;
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

/** Takes the cursor off the cards. The function returned puts it back, unless the teacher has moved it meanwhile. */
export function leave() {
  const mine = (errand = Symbol());
  current.classList.remove("current");
  blur();
  return (stop = current) => { if (errand === mine) arrive(stop); };
}

/** The list's order changes with every mark, so the server is told what has been shown rather than a page's number. */
export async function fetchMore() {
  const form = moreForm();
  if (!form || form.hasAttribute("aria-busy")) return;
  form.setAttribute("aria-busy", "true");
  const shown = () => cards().map((card) => card.dataset.key);
  const { ok, text } = await request(form.action, { method: "POST", body: new URLSearchParams({ shown: shown().join("\n") }) });
  form.removeAttribute("aria-busy");
  form.querySelector(".problem")?.remove();
  const fresh = parse(ok ? text : "");
  const arrivals = /** @type {HTMLElement[]} */ ([...fresh.querySelectorAll(".card")]);
  if (!fresh.getElementById("cards")) return showProblem(form, ok ? "没有读到更多作答，请重试。" : text);
  const [count, keys] = [cards().length, new Set(shown())];
  deck?.append(...arrivals.filter((card) => !keys.has(card.dataset.key)));
  form.replaceWith(fresh.getElementById("more") ?? "");
  deck?.dispatchEvent(new Event("dealt"));
  if (current === form && errand) current = stops()[count];
  else if (current === form) arrive(stops()[count]);
}

/** Changes the page without moving the current card from under the teacher's eyes or pointer. @param {() => void} change */
export function holdStill(change) {
  const before = current.getBoundingClientRect().top;
  change();
  scrollBy(0, current.getBoundingClientRect().top - before);
}

/** Puts a card on the page, at the cursor. @param {HTMLElement} card */
export function insert(card) {
  deck?.insertBefore(card, current.parentElement === deck ? current : null);
  deck?.dispatchEvent(new Event("dealt"));
  return card;
}

export const start = () => moveTo(stops()[0]);
