// @ts-check
// Zooms, turns and drags the pictures of templates/parts/pictures.html.

const smallest = 0.25;
const largest = 12;

/** @param {HTMLElement} figure @param {number} factor @param {number} quarters */
function adjust(figure, factor, quarters) {
  const image = /** @type {HTMLImageElement} */ (figure.querySelector("img"));
  if (!image.naturalWidth) return;
  const stage = /** @type {HTMLElement} */ (image.parentElement);
  const frame = /** @type {HTMLElement} */ (stage.parentElement);
  const turns = (Number(figure.dataset.turns ?? 0) + quarters) % 4;
  const before = Number(figure.dataset.scale ?? 1);
  const zoom = Math.min(largest, Math.max(smallest, before * factor));
  // Writing starts at the top left, so that corner stays put, and a turn goes back to it.
  const [left, top] = [frame.scrollLeft, frame.scrollTop].map((offset) => (quarters ? 0 : offset * zoom / before));
  Object.assign(figure.dataset, { turns, scale: zoom });
  figure.classList.toggle("enlarged", zoom > 1.05);

  // A transform takes no room, so the stage is given the shape of the picture as it shows, in sizes that follow the window.
  const sides = [image.naturalWidth, image.naturalHeight];
  const [across, down] = turns % 2 ? [sides[1], sides[0]] : sides;
  Object.assign(stage.style, { width: `calc(${zoom} * min(100%, ${across}px))`, aspectRatio: `${across} / ${down}` });
  Object.assign(image.style, { width: `${100 * sides[0] / across}%`, transform: `translate(-50%, -50%) rotate(${90 * turns}deg)` });
  frame.scrollTo(left, top);
}

/** @param {Event} event @param {string} selector */
const hit = (event, selector) => /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.target).closest(selector));

document.addEventListener("click", (event) => {
  const button = hit(event, ".picture button");
  const figure = hit(event, ".picture");
  if (button && figure) adjust(figure, Number(button.dataset.zoom ?? 1), "turn" in button.dataset ? 1 : 0);
});

// The focus stays in the score's box, so that the teacher can look closer and go on typing.
document.addEventListener("mousedown", (event) => { if (hit(event, ".picture button, .picture img")) event.preventDefault(); });

document.addEventListener("mousemove", (event) => {
  if (event.buttons === 1) hit(event, ".picture img")?.closest(".picture-frame")?.scrollBy(-event.movementX, -event.movementY);
});
