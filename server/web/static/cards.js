// @ts-check
// What a card holds: templates/parts/card.html, as scripts see it.

/** Null on the pages that have no cards to mark. */
export const deck = document.getElementById("cards");

export const cards = () => /** @type {HTMLElement[]} */ ([...deck?.children ?? []]);

/** @param {Element} card */
export const formOf = (card) => /** @type {HTMLFormElement} */ (card.querySelector(".card-mark"));

/** @param {HTMLFormElement} form */
export const fieldsOf = (form) => new URLSearchParams(/** @type {any} */ (new FormData(form)));

/** The score's box, if a score can be typed in it. @param {Element} card */
export function boxOf(card) {
  const box = /** @type {HTMLInputElement | null} */ (card.querySelector("[name=score]:enabled"));
  return box?.closest("details:not([open])") ? null : box;
}

/**
 * The score in a box, or null if it is none. This is parseNumber's rule, applied before the cursor moves on.
 * @param {HTMLInputElement} box
 */
export function readScore(box) {
  const text = box.value.normalize("NFKC").trim();
  const score = Number.parseFloat(text.replace(/[。,]/, "."));
  return /^\d*([.。]\d*|,\d\d?)?$/.test(text) && score <= Number(box.dataset.max) ? score : null;
}

/** @param {HTMLElement} card @param {"" | "typed" | "saving" | "saved" | "refused"} state */
export function setState(card, state, text = "") {
  card.dataset.state = state;
  /** @type {Element} */ (card.querySelector(".card-state")).textContent = text;
  document.dispatchEvent(new Event("cardstate"));
}

/** Puts a score in the box, ready to be typed over. @param {Element} card @param {string} score */
export function setScore(card, score) {
  const box = /** @type {HTMLInputElement | null} */ (card.querySelector("[name=score]"));
  if (!box) return;
  box.value = box.defaultValue = score;
  if (box === document.activeElement) box.select();
}

/** @param {ParentNode} card */
export const storedScore = (card) => card.querySelector("[name=score]")?.getAttribute("value") ?? "";

/**
 * Brings a card up to date around its box, in which the teacher may be typing.
 * @param {Element} card @param {ParentNode} fresh @param {boolean} withPoints false while she may be ticking them
 */
export function renew(card, fresh, withPoints) {
  for (const part of card.querySelectorAll(withPoints ? "[data-part]" : "[data-part]:not([data-part=points])")) {
    const markup = fresh.querySelector(`[data-part=${part.getAttribute("data-part")}]`)?.innerHTML ?? "";
    if (part.innerHTML !== markup) part.innerHTML = markup;
  }
}
