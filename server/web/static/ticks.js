// @ts-check
// Marking by point: templates/parts/checklist.html, as scripts see it. A card's data-by says which the teacher last
// changed, its points or its total.

import { boxOf, readScore, setState } from "./cards.js";

/** Thirds of a part, each rounded to hundredths, may come to a little more than the whole. */
const roundingSlack = 0.025;

/** @param {ParentNode} within */
const pointsOf = (within) => /** @type {HTMLInputElement[]} */ ([...within.querySelectorAll(".check-way:not([hidden]) [name=earned]")]);

/** The buttons that toggle takes. */
export const toggles = ".tick, .other-way";

/** @param {HTMLElement} element */
const most = (element) => Number(element.dataset.max);

/** @param {number[]} marks */
const sum = (marks) => Math.round(marks.reduce((a, b) => a + b, 0) * 1000) / 1000;

/** A part may list more points than it rewards. @param {HTMLElement} part */
const earnedOn = (part) => Math.min(sum(pointsOf(part).map((point) => readScore(point) ?? 0)), most(part));

/** @param {Element | null} row @param {number} earned @param {number} marks */
function show(row, earned, marks) {
  row?.querySelector(".tick")?.setAttribute("aria-checked", earned <= 0 ? "false" : earned < marks ? "mixed" : "true");
}

/** Brings the ticks and the parts' sums up to date, and returns the total. @param {HTMLElement} card */
function addUp(card) {
  const parts = /** @type {HTMLElement[]} */ ([...card.querySelectorAll(".check-part")]);
  for (const part of parts) {
    let given = 0;
    for (const point of pointsOf(part)) {
      const [row, earned] = [point.closest(".check-row"), readScore(point) ?? 0];
      given += earned;
      show(row, earned, most(point));
      row?.classList.toggle("spare", earned > 0 && given > most(part) + roundingSlack);
      row?.classList.toggle("changed", point.value !== point.defaultValue);
    }
    show(part.querySelector(".part-row"), earnedOn(part), most(part));
    part.querySelector("output")?.replaceChildren(String(earnedOn(part)));
  }
  return sum(parts.map(earnedOn));
}

/**
 * Makes the total follow the points, after a change to some of them.
 * @param {HTMLElement} card @param {HTMLInputElement[]} changed
 */
export function follow(card, changed) {
  const box = boxOf(card);
  if (!box) return;
  if (card.dataset.by !== "points" && !card.querySelector("[data-by-point]")) {
    // The machine gives credit in hundredths, and a teacher in halves.
    for (const point of pointsOf(card)) {
      const earned = readScore(point) ?? 0;
      if (!changed.includes(point) && earned < most(point)) point.value = String(Math.min(Math.round(2 * earned) / 2, most(point)));
    }
  }
  card.dataset.by = "points";
  box.value = String(Math.min(addUp(card), most(box)));
  if (box === document.activeElement) box.select();
  setState(card, "typed", "尚未确认");
}

/** Shows one of a part's alternative answers, and deals out the numbers and keys again. @param {HTMLElement} card @param {Element} way */
function showWay(card, way) {
  for (const other of way.parentElement?.querySelectorAll(".check-way") ?? []) other.toggleAttribute("hidden", other !== way);
  for (const tick of card.querySelectorAll(".point-row .tick")) tick.removeAttribute("data-tick");
  const keys = card.querySelector(".checklist")?.getAttribute("data-keys") ?? "";
  card.querySelectorAll(".check-way:not([hidden]) .point-row").forEach((row, i) => {
    const [tick, name] = [row.querySelector(".tick"), `得分点 ${i + 1}`];
    if (keys[i]) tick?.setAttribute("data-tick", `Key${keys[i]}`);
    tick?.setAttribute("aria-label", name);
    row.querySelector("input")?.setAttribute("aria-label", `${name} 的分数`);
    row.querySelector("kbd")?.replaceChildren(keys[i] ?? "");
    row.querySelector(".number")?.replaceChildren(`[${i + 1}]`);
  });
}

/** @param {HTMLElement} card @param {Element | null} part */
function showNextWay(card, part) {
  const ways = [...part?.querySelectorAll(".check-way") ?? []];
  showWay(card, ways[(ways.findIndex((way) => !way.hasAttribute("hidden")) + 1) % ways.length]);
  follow(card, []);
}

/**
 * The fewest of a part's points that fill it, the best answered first. Ticking the rest of a part that asks for any two
 * would teach the grader that the student wrote them.
 * @param {HTMLElement} part
 */
function enoughFor(part) {
  const share = (/** @type {HTMLInputElement} */ point) => (readScore(point) ?? 0) / most(point) || 0;
  const best = pointsOf(part).sort((a, b) => share(b) - share(a));
  return best.filter((_, i) => sum(best.slice(0, i).map(most)) < most(part));
}

/** Gives a point or a part all of its marks, or none if it has them. @param {HTMLElement} card @param {Element} tick */
export function toggle(card, tick) {
  if (tick.matches(".other-way")) return showNextWay(card, tick.closest(".check-part"));
  const points = pointsOf(tick.closest(".point-row") ?? tick.closest(".check-part") ?? card);
  const clear = tick.getAttribute("aria-checked") === "true";
  const changed = clear || tick.closest(".point-row") ? points : enoughFor(/** @type {HTMLElement} */ (tick.closest(".check-part")));
  for (const point of changed) point.value = clear ? "0" : String(most(point));
  follow(card, changed);
}

/** Puts the points back as they are stored. @param {HTMLElement} card */
export function resetPoints(card) {
  for (const point of card.querySelectorAll(".check-way input")) if (point instanceof HTMLInputElement) point.value = point.defaultValue;
  for (const way of card.querySelectorAll(".check-way[hidden]:not(.other)")) showWay(card, way);
  delete card.dataset.by;
  addUp(card);
}

/** The first point whose marks cannot be read, if the card is being marked by point. @param {HTMLElement} card */
export const badPoint = (card) => (card.dataset.by === "points" ? pointsOf(card).find((point) => readScore(point) === null) : undefined);

/** The fields for a mark by point, or nothing for a total. @param {HTMLElement} card @returns {Record<string, string>} */
export function pointFields(card) {
  const byPoint = card.dataset.by === "points" || (!card.dataset.by && card.querySelector("[data-confirmable]"));
  const ways = [...card.querySelectorAll("[data-way]:not([hidden])")].map((way) => way.getAttribute("data-way"));
  return byPoint ? { points: pointsOf(card).map((point) => readScore(point) ?? point.value).join(" "), ways: ways.join(" ") } : {};
}
