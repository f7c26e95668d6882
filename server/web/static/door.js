// @ts-check
// Opens a student's link by posting the token that follows its #.

import { submit } from "./browser.js";
import "./forms.js";

// A chat app may take the punctuation after a link for part of it.
export const token = location.hash.match(/\w+/)?.[0] ?? "";

const door = /** @type {HTMLFormElement | null} */ (document.getElementById("door"));
if (door) {
  /** @type {HTMLInputElement} */ (door.elements.namedItem("token")).value = token;
  history.scrollRestoration = "manual";
  submit(door);
  addEventListener("hashchange", () => location.reload());
}
