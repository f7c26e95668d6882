// @ts-check
// Opens a student's link by posting the token that follows its #. It runs after forms.js, which sends the form.

const door = /** @type {HTMLFormElement | null} */ (document.getElementById("quiz-door"));
if (door) {
  // A chat app may take the punctuation after a link for part of it.
  /** @type {HTMLInputElement} */ (door.elements.namedItem("token")).value = location.hash.match(/\w+/)?.[0] ?? "";
  history.scrollRestoration = "manual";
  door.requestSubmit();
  addEventListener("hashchange", () => location.reload());
  keepDrafts(/** @type {HTMLElement} */ (document.getElementById("quiz")));
}

/**
 * A phone may reload the page while its owner is in another app, so what is typed waits in the tab until it is sent.
 * @param {HTMLElement} quiz
 */
function keepDrafts(quiz) {
  const field = () => quiz.querySelector("textarea");
  const key = () => `${location.hash} ${quiz.querySelector("[name=question]")?.getAttribute("value")}`;
  new MutationObserver(() => {
    const answer = field();
    if (answer) answer.value = sessionStorage.getItem(key()) ?? "";
  }).observe(quiz, { childList: true });
  quiz.addEventListener("input", () => sessionStorage.setItem(key(), field()?.value ?? ""));
  quiz.addEventListener("saved", () => sessionStorage.removeItem(key()));
}

// Links are shown once, and the next batch takes their place.
const linkForm = document.getElementById("link-form");
linkForm?.addEventListener("submit", () => {
  linkForm.dataset.confirm = document.querySelector(".quiz-links") ? "页面上现有的链接将不再显示。已经下载或发出了吗？" : "";
});
