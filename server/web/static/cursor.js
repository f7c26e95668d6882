// @ts-check
// Which card the keys go to. Cards keep their places once reached, and more are fetched before the cursor reaches the last.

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

/** @type {WeakSet<Element>} */
const visited = new WeakSet();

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
  visited.add(current);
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

/** Requests for cards go one after another. */
let dealing = Promise.resolve();

export function fetchMore() {
  const form = moreForm();
  if (!form || form.hasAttribute("aria-busy")) return;
  form.setAttribute("aria-busy", "true");
  dealing = dealing.then(() => deal(moreForm()?.action, cards));
}

/** Deals again the cards that the teacher has not reached, in the order and with the suggestions that her marks now give. */
export const redeal = () => (dealing = dealing.then(() => deal(deck?.dataset.queue, reached)));

/** Whether the teacher last used a pointer, which may be on its way to any card in sight. */
let pointing = false;
for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => { pointing = type === "pointerdown"; }, true);

/** The cards up to the last that the cursor has been on, or that must not change for another reason. */
function reached() {
  const all = cards();
  const stays = (/** @type {HTMLElement} */ card) => visited.has(card) || card.dataset.state || (pointing && card.getBoundingClientRect().top < innerHeight);
  return all.slice(0, all.map((card) => Boolean(stays(card))).lastIndexOf(true) + 1);
}

/**
 * Puts the server's next cards after those that are kept. The list's order changes with every mark, so the server is
 * told what has been shown rather than a page's number.
 * @param {string | undefined} address @param {() => HTMLElement[]} kept
 */
async function deal(address, kept) {
  if (!address) return;
  const keys = () => kept().map((card) => card.dataset.key);
  const { ok, text } = await request(address, { method: "POST", body: new URLSearchParams({ shown: keys().join("\n") }) });
  const [form, fresh, end] = [moreForm(), parse(ok ? text : ""), document.getElementById("end")];
  form?.removeAttribute("aria-busy");
  form?.querySelector(".problem")?.remove();
  if (!fresh.getElementById("cards")) return void (form && showProblem(form, ok ? "没有读到更多作答，请重试。" : text));
  const [shown, beyond] = [keys(), current === form || current === end];
  const arrivals = /** @type {HTMLElement[]} */ ([...fresh.querySelectorAll(".card")]).filter((card) => !shown.includes(card.dataset.key));
  for (const card of cards().slice(shown.length)) card.remove();
  deck?.append(...arrivals);
  form?.remove();
  end?.before(fresh.getElementById("more") ?? "");
  deck?.dispatchEvent(new Event("dealt"));
  const next = stops()[shown.length];
  if (beyond && errand) current = next;
  else if (beyond && next !== current) arrive(next);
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
