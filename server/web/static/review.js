// @ts-check
// Marking from the keyboard. The current card's score is always selected, so digits replace it and Enter confirms it.

const cards = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".card")]);
const lastMarked = "zhubi-last-marked";
let current = -1;

/** @param {Element} card */
const scoreOf = (card) => /** @type {HTMLInputElement} */ (card.querySelector("[name=score]"));

/** @param {number} index */
function choose(index) {
  cards[current]?.classList.remove("current");
  current = Math.max(0, Math.min(index, cards.length - 1));
  cards[current].classList.add("current");
}

/** @param {number} index */
function moveTo(index) {
  if (cards.length === 0) return;
  choose(index);
  cards[current].scrollIntoView({ block: "nearest" });
  // On a tablet, focus would cover the answer with a keyboard.
  if (matchMedia("(pointer: coarse)").matches) return;
  scoreOf(cards[current]).focus({ preventScroll: true });
  scoreOf(cards[current]).select();
}

/** After a mark, go on to the card after it; if it has left the list, to the one that took its place. */
function startingCard() {
  const last = JSON.parse(sessionStorage.getItem(lastMarked) ?? "null");
  sessionStorage.removeItem(lastMarked);
  if (last?.page !== location.href) return 0;
  return cards[last.index]?.dataset.key === last.key ? last.index + last.advance : last.index;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = /** @type {Element} */ (event.target);
  const inScore = target.matches("[name=score]");
  if (event.altKey || (!inScore && target.matches("input:not([type=checkbox]), textarea, select"))) return;
  const command = event.ctrlKey || event.metaKey;
  // Keys go by their place, which a Chinese input method leaves alone.
  if (event.code === (command ? "KeyZ" : "KeyU")) {
    if (!event.repeat) /** @type {HTMLFormElement | null} */ (document.getElementById("undo"))?.requestSubmit();
  } else if (command) {
    return;
  } else if (event.code === "KeyN") {
    document.getElementById("skip")?.click();
  } else if (event.code === "ArrowDown" || event.code === "KeyJ") {
    moveTo(current + 1);
  } else if (event.code === "ArrowUp" || event.code === "KeyK") {
    moveTo(current - 1);
  } else if (event.key === "Enter" && event.repeat) {
    // A key held down must not confirm answers that nobody has read.
  } else {
    if (target === document.body && /^([0-9.]|Enter)$/.test(event.key)) moveTo(current);
    return;
  }
  event.preventDefault();
}

/** Offers the words that the teacher has selected in an answer as another way to earn a point. */
function offerSelection() {
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return;
  const range = selection.getRangeAt(0);
  const around = range.commonAncestorContainer;
  const answer = (around instanceof Element ? around : around.parentElement)?.closest(".zb-written");
  const phrase = answer?.closest(".card")?.querySelector("details.phrase");
  if (!phrase) return;
  const words = range.cloneContents();
  words.querySelectorAll("sup").forEach((number) => number.remove());
  /** @type {HTMLInputElement} */ (phrase.querySelector("[name=phrase]")).value = words.textContent?.trim() ?? "";
  phrase.setAttribute("open", "");
}

if (cards.length > 0 || document.getElementById("undo")) {
  history.scrollRestoration = "manual";
  document.addEventListener("keydown", onKey);
  document.addEventListener("selectionchange", offerSelection);
  cards.forEach((card, index) => {
    card.addEventListener("pointerdown", () => choose(index));
    card.addEventListener("focusin", () => choose(index));
    scoreOf(card).addEventListener("focus", () => scoreOf(card).select());
    card.addEventListener("saved", (event) => {
      const advance = /** @type {Element} */ (event.target).matches(".card-mark") ? 1 : 0;
      sessionStorage.setItem(lastMarked, JSON.stringify({ page: location.href, key: card.dataset.key, index, advance }));
    });
  });
  document.querySelector(".questions [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
  moveTo(startingCard());
  document.getElementById("onward")?.focus();
}
