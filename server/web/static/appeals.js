// @ts-check
// Marking by point on the form that answers an appeal, which ticks.js takes for a card.

import { follow, pointFields, resetPoints, toggle, toggles } from "./ticks.js";

for (const form of /** @type {NodeListOf<HTMLFormElement>} */ (document.querySelectorAll("form.ruling"))) {
  if (!form.querySelector(".checklist")) continue;
  form.addEventListener("click", (event) => {
    const tick = /** @type {Element} */ (event.target).closest(toggles);
    if (tick) toggle(form, tick);
  });
  form.addEventListener("input", (event) => {
    const box = /** @type {HTMLInputElement} */ (event.target);
    if (box.name === "earned") follow(form, [box]);
    else if (box.name === "score" && box.value) form.dataset.by = "total";
    else if (box.name === "score") resetPoints(form);
  });
  // An appeal is answered only once, so Enter in a point's box must not send it.
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && /** @type {Element} */ (event.target).matches("[name=earned]")) event.preventDefault();
  });
  form.addEventListener("formdata", ({ formData }) => {
    if (form.dataset.by === "points") for (const [name, value] of Object.entries(pointFields(form))) formData.set(name, value);
  });
}
