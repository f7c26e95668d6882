// @ts-check
// Opens a student's link by posting the token that follows its #. It runs after forms.js, which sends the form.

const door = /** @type {HTMLFormElement | null} */ (document.getElementById("quiz-door"));
if (door) {
  // A chat app may take the punctuation after a link for part of it.
  /** @type {HTMLInputElement} */ (door.elements.namedItem("token")).value = location.hash.match(/\w+/)?.[0] ?? "";
  history.scrollRestoration = "manual";
  door.requestSubmit();
  addEventListener("hashchange", () => location.reload());
}
