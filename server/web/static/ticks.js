// @ts-check
// Marking by point: templates/parts/checklist.html, as scripts see it. A card's data-by says which the teacher last
// changed, its points or its total.

import { boxOf, readScore, setState } from "./cards.js";

/** Thirds of a part, each rounded to hundredths, may come to a little more than the whole. */
const roundingSlack = 0.025;

/** @param {ParentNode} within */
const pointsOf = (within) => /** @type {HTMLInputElement[]} */ ([...within.querySelectorAll("[name=earned]")]);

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

/** Gives a point or a part all of its marks, or none if it has them. @param {HTMLElement} card @param {Element} tick */
export function toggle(card, tick) {
  const points = pointsOf(tick.closest(".point-row") ?? tick.closest(".check-part") ?? card);
  const clear = tick.getAttribute("aria-checked") === "true";
  for (const point of points) point.value = clear ? "0" : String(most(point));
  follow(card, points);
}

/** Puts the points back as they are stored. @param {HTMLElement} card */
export function resetPoints(card) {
  for (const point of pointsOf(card)) point.value = point.defaultValue;
  delete card.dataset.by;
  addUp(card);
}

/** The first point whose marks cannot be read, if the card is being marked by point. @param {HTMLElement} card */
export const badPoint = (card) => (card.dataset.by === "points" ? pointsOf(card).find((point) => readScore(point) === null) : undefined);

/** The field for a mark by point, or nothing for a total. @param {HTMLElement} card @returns {Record<string, string>} */
export function pointFields(card) {
  const byPoint = card.dataset.by === "points" || (!card.dataset.by && card.querySelector("[data-confirmable]"));
  return byPoint ? { points: pointsOf(card).map(readScore).join(" ") } : {};
}
