// @ts-check
// The keys and clicks of marking. The current card's score is selected, so digits replace it and Enter confirms it.

import { senderOf } from "./browser.js";
import { boxOf, deck, setState } from "./cards.js";
import * as cursor from "./cursor.js";
import { acceptPhrase, mark, removeMark, showStored, undo } from "./marking.js";
import { caughtUp, showBar, unsaved, warn } from "./progress.js";
import { openRemark, pickNext } from "./remarks.js";
import { retryNow } from "./saves.js";
import { follow, toggle, toggles } from "./ticks.js";

/** Nobody reads an answer in fewer milliseconds, so an Enter that soon after the last is a slip. */
const readingTime = 400;
const referenceOpen = "zhubi-reference-open";
const undoForm = /** @type {HTMLFormElement | null} */ (document.getElementById("undo"));
let lastEnter = 0;

/** @param {Event} event */
const cardOf = (event) => /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.target).closest(".card"));

/** @param {KeyboardEvent} event */
function onEnter(event) {
  const hasty = event.repeat || event.timeStamp - Math.max(lastEnter, cursor.appearedAt) < readingTime;
  lastEnter = event.timeStamp;
  warn("");
  if (cursor.dropEarly() || cursor.waiting()) {
    warn("这里没有可以评分的作答，刚才的按键没有记分。");
    cursor.fetchMore();
  } else if (hasty && cursor.current.dataset.state !== "typed") {
    warn("按得太快，这一份没有确认。看过之后请再按 Enter。");
  } else if (cursor.current.id === "end") {
    caughtUp().then(() => { if (cursor.current.id === "end") document.getElementById("onward")?.click(); });
  } else {
    mark(cursor.current);
  }
}

/** Keys go by their place, which a Chinese input method leaves alone. @type {Record<string, (event: KeyboardEvent) => void>} */
const commands = {
  ArrowDown: () => cursor.step(1),
  KeyJ: () => cursor.step(1),
  ArrowUp: () => cursor.step(-1),
  KeyK: () => cursor.step(-1),
  KeyU: (event) => { if (undoForm && !event.repeat) undo(undoForm); },
  KeyN() {
    const link = document.getElementById("skip");
    if (link) cursor.leave();
    link?.click();
  },
  Escape() {
    const box = boxOf(cursor.current);
    if (!box || cursor.current.dataset.state === "saving") return;
    showStored(cursor.current);
    setState(cursor.current, "");
  },
  KeyP: () => { if (!cursor.waiting()) openRemark(cursor.current, "comment"); },
  KeyL: () => { if (!cursor.waiting()) openRemark(cursor.current, "reason"); },
  KeyO: () => caughtUp().then(() => /** @type {HTMLElement | null} */ (document.querySelector("#accept.primary"))?.click()),
};

/** The command that ticks the current card's point or part with this key, if it has one. @param {string} code */
function tickCommand(code) {
  const tick = cursor.waiting() ? null : cursor.current.querySelector(`[data-tick="${code}"]:enabled`);
  return tick && ((/** @type {KeyboardEvent} */ event) => { if (!event.repeat) toggle(cursor.current, tick); });
}

/** In a card's other boxes, letters are text. @param {KeyboardEvent} event @param {HTMLInputElement} field */
function onFieldKey(event, field) {
  // Safari ends a composition before it sends the Enter that ended it.
  if (event.isComposing || event.keyCode === 229) return;
  if (event.key === "Enter") onEnter(event);
  else if (event.key === "Escape") cursor.focus();
  else if (field.name !== "earned" && (event.key === "ArrowDown" || event.key === "ArrowUp")) pickNext(field, event.key === "ArrowDown" ? 1 : -1);
  else return;
  event.preventDefault();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = /** @type {Element} */ (event.target);
  const inBox = target.matches("[name=score]");
  if (target instanceof HTMLInputElement && target.closest(".checklist, .remarks")) return onFieldKey(event, target);
  if (event.altKey || (!inBox && target.matches("input:not([type=checkbox]), textarea, select"))) return;
  const held = event.ctrlKey || event.metaKey;
  const command = held ? event.code === "KeyZ" && commands.KeyU : (commands[event.code] ?? tickCommand(event.code));
  if (command) {
    event.preventDefault();
    command(event);
    showBar();
  } else if (event.key === "Enter" && !event.isComposing && (inBox || target === document.body || target.matches(toggles))) {
    event.preventDefault();
    onEnter(event);
  } else if (!held && !inBox && /^([0-9.,]|Backspace)$/.test(event.key)) {
    if (cursor.waiting() || !boxOf(cursor.current)) return cursor.typeEarly(event.key);
    cursor.moveTo(cursor.current);
    boxOf(cursor.current)?.focus();
    boxOf(cursor.current)?.select();
  }
}

/** The code of the last key, if it was taken as a command. */
let taken = "";
/** What a box held before the last input. */
let beforeInput = "";

/** @param {HTMLInputElement} box */
const hasLetterForScore = (box) => box.name === "score" && /[a-z]/i.test(box.value.normalize("NFKC"));

/** @param {Event} event */
function remember(event) {
  const box = /** @type {HTMLInputElement} */ (event.target);
  if (!hasLetterForScore(box)) beforeInput = box.value;
}

/** @param {Event} event */
function onInput(event) {
  const [box, card] = [/** @type {HTMLInputElement} */ (event.target), cardOf(event)];
  if (!card || box.closest(".phrase")) return;
  if (box.name === "earned") return follow(card, [box]);
  // An input method types a command's letter although the key was taken, into whichever box has the focus by then.
  const typed = /** @type {InputEvent} */ (event).data?.normalize("NFKC").toUpperCase();
  if (hasLetterForScore(box) || taken === `Key${typed}`) {
    box.value = beforeInput;
    if (box.name === "score") box.select();
    return;
  }
  if (box.name === "score") card.dataset.by = "total";
  if (box.name === "score" || box.closest(".remarks")) setState(card, "typed", "尚未确认");
}

/** @param {MouseEvent} event */
function onTickClick(event) {
  const [tick, card] = [/** @type {Element} */ (event.target).closest(toggles), cardOf(event)];
  if (tick && card) toggle(card, tick);
}

/** Offers the box for a reason once the score is no longer the one that the card came with. */
function showReason() {
  const box = cursor.current && boxOf(cursor.current);
  if (box && box.value !== box.defaultValue) cursor.current.classList.add("overridden");
}

/** A click in a box selects the whole score, where a caret would make 2.45 of 4 typed over 2.5. @param {MouseEvent} event */
function selectScore(event) {
  const box = event.target;
  if (!(box instanceof HTMLInputElement) || !["score", "earned"].includes(box.name)) return;
  event.preventDefault();
  box.focus();
  box.select();
}

/** The first click of two brings the next card's button under the pointer. @param {MouseEvent} event */
function ignoreSecondClick(event) {
  if (event.detail > 1 && /** @type {Element} */ (event.target).closest("button:not(.tick)")) event.preventDefault();
}

/** @param {SubmitEvent} event */
function onSubmit(event) {
  const [form, card] = [/** @type {HTMLFormElement} */ (event.target), cardOf(event)];
  if (form === undoForm) undo(form);
  else if (form.id === "more") cursor.fetchMore();
  else if (!card || form.closest(".transcript")) return;
  else if (form.closest(".phrase")) acceptPhrase(card, form);
  else if (senderOf(event)?.matches("[name=remove]")) removeMark(card);
  else mark(card);
  event.preventDefault();
}

/** Offers the words that the teacher has selected in an answer as another way to earn a point. */
function offerSelection() {
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return;
  const range = selection.getRangeAt(0);
  const around = range.commonAncestorContainer;
  const answer = (around instanceof Element ? around : around.parentElement)?.closest("[data-part=answer] .zb-written");
  const phrase = answer?.closest(".card")?.querySelector("details.phrase");
  if (!phrase) return;
  const words = range.cloneContents();
  words.querySelectorAll("sup").forEach((number) => number.remove());
  /** @type {HTMLInputElement} */ (phrase.querySelector("[name=phrase]")).value = words.textContent?.trim() ?? "";
  phrase.setAttribute("open", "");
}

/** References are all open or all closed, on this page and the next, as the teacher last chose. */
function showReferences() {
  for (const reference of document.querySelectorAll("details.reference")) reference.toggleAttribute("open", sessionStorage.getItem(referenceOpen) === "true");
}

/** @param {MouseEvent} event */
function toggleReferences(event) {
  const reference = /** @type {Element} */ (event.target).closest("details.reference > summary")?.parentElement;
  if (!reference) return;
  event.preventDefault();
  sessionStorage.setItem(referenceOpen, String(!reference.hasAttribute("open")));
  showReferences();
  if (!cursor.waiting()) cursor.moveTo(cursor.current);
}

/** Has scrolling bring a card clear of the question, where that stays in view. @param {HTMLElement} asked */
function scrollClearOf(asked) {
  const pad = () => { document.documentElement.style.setProperty("--covered", getComputedStyle(asked).position === "sticky" ? `${asked.offsetHeight}px` : ""); };
  // The observer first reports after the first card has been scrolled to.
  pad();
  new ResizeObserver(pad).observe(asked);
}

if (deck) {
  history.scrollRestoration = "manual";
  document.addEventListener("keydown", onKey);
  document.addEventListener("submit", onSubmit, true);
  document.addEventListener("click", toggleReferences);
  document.addEventListener("selectionchange", offerSelection);
  // Some keyboards send a key's character although its press was taken, and by then another box has the focus.
  addEventListener("keydown", (event) => { taken = event.defaultPrevented ? event.code : ""; });
  deck.addEventListener("keypress", (event) => { if (taken) event.preventDefault(); });
  deck.addEventListener("input", onInput);
  deck.addEventListener("beforeinput", remember);
  deck.addEventListener("click", onTickClick);
  deck.addEventListener("mousedown", selectScore);
  deck.addEventListener("click", ignoreSecondClick);
  document.addEventListener("cardstate", showReason);
  deck.addEventListener("dealt", showReferences);
  for (const type of ["pointerdown", "focusin"]) {
    deck.addEventListener(type, (event) => {
      cursor.choose(cardOf(event) ?? cursor.current);
      showBar();
    });
  }
  document.getElementById("retry")?.addEventListener("click", retryNow);
  document.getElementById("unsaved")?.addEventListener("click", () => cursor.moveTo(unsaved()[0]));
  document.querySelector(".questions [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
  /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".asked")).forEach(scrollClearOf);
  showReferences();
  cursor.start();
}
