// @ts-check
// Zooms, turns and drags the pictures of templates/parts/pictures.html.

import { request } from "./request.js";

const smallest = 0.25;
const largest = 12;

/** @param {HTMLElement} figure @param {number} factor @param {number} quarters */
function adjust(figure, factor, quarters) {
  const image = /** @type {HTMLImageElement} */ (figure.querySelector("img"));
  if (!image.naturalWidth) return;
  const stage = /** @type {HTMLElement} */ (image.parentElement);
  const frame = /** @type {HTMLElement} */ (stage.parentElement);
  const turns = (Number(figure.dataset.rotation) / 90 + quarters) % 4;
  const before = Number(figure.dataset.scale ?? 1);
  const zoom = Math.min(largest, Math.max(smallest, before * factor));
  // Writing starts at the top left, so that corner stays put, and a turn goes back to it.
  const [left, top] = [frame.scrollLeft, frame.scrollTop].map((offset) => (quarters ? 0 : offset * zoom / before));
  Object.assign(figure.dataset, { rotation: 90 * turns, scale: zoom });
  figure.classList.toggle("enlarged", zoom > 1.05);

  // A transform takes no room, so the stage is given the shape of the picture as it shows, in sizes that follow the window.
  const sides = [image.naturalWidth, image.naturalHeight];
  const [across, down] = turns % 2 ? [sides[1], sides[0]] : sides;
  Object.assign(stage.style, { width: `calc(${zoom} * min(100%, ${across}px))`, aspectRatio: `${across} / ${down}` });
  Object.assign(image.style, { width: `${100 * sides[0] / across}%`, transform: `translate(-50%, -50%) rotate(${90 * turns}deg)` });
  frame.scrollTo(left, top);
}

/** Turns are saved one after another, so that the last one stays. */
let saving = Promise.resolve();

/** @param {HTMLElement} figure */
async function saveRotation(figure) {
  const body = new URLSearchParams({ rotation: figure.dataset.rotation ?? "" });
  const { ok, text } = await request(figure.dataset.keep ?? "", { method: "POST", body, keepalive: true });
  /** @type {Element} */ (figure.querySelector("[role=status]")).textContent = ok ? "" : `方向没有保存：${text}`;
}

/** @param {Event} event @param {string} selector */
const hit = (event, selector) => /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.target).closest(selector));

document.addEventListener("click", (event) => {
  const button = hit(event, ".picture button");
  const figure = hit(event, ".picture");
  if (!button || !figure) return;
  const turning = "turn" in button.dataset;
  adjust(figure, Number(button.dataset.zoom ?? 1), turning ? 1 : 0);
  if (turning && figure.dataset.keep) saving = saving.then(() => saveRotation(figure));
});

/** A stored rotation can be shown once the picture's size is known. @param {HTMLElement | null} figure */
function showRotation(figure) {
  if (figure && figure.dataset.rotation !== "0") adjust(figure, 1, 0);
}

document.addEventListener("load", (event) => showRotation(hit(event, ".picture")), true);
/** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".picture")).forEach(showRotation);

// The focus stays in the score's box, so that the teacher can look closer and go on typing.
document.addEventListener("mousedown", (event) => { if (hit(event, ".picture button, .picture img")) event.preventDefault(); });

document.addEventListener("mousemove", (event) => {
  if (event.buttons === 1) hit(event, ".picture img")?.closest(".picture-frame")?.scrollBy(-event.movementX, -event.movementY);
});
