// @ts-check
// Opens a student's link by posting the token that follows its #. It runs after forms.js, which sends the form.

const door = /** @type {HTMLFormElement | null} */ (document.getElementById("quiz-door"));
if (door) {
  // A chat app may take the punctuation after a link for part of it.
  const token = location.hash.match(/\w+/)?.[0] ?? "";
  /** @type {HTMLInputElement} */ (door.elements.namedItem("token")).value = token;
  history.scrollRestoration = "manual";
  door.requestSubmit();
  addEventListener("hashchange", () => location.reload());
  keepDrafts(/** @type {HTMLElement} */ (document.getElementById("quiz")), token);
}

/**
 * A phone may reload or close the page, so what is typed waits in the browser until it is sent. Its key has too little of
 * the token to open the link.
 * @param {HTMLElement} quiz @param {string} token
 */
function keepDrafts(quiz, token) {
  const field = () => quiz.querySelector("textarea");
  const key = () => `quiz ${token.slice(-8)} ${quiz.querySelector("[name=question]")?.getAttribute("value")}`;
  new MutationObserver(() => {
    const answer = field();
    if (answer) answer.value = localStorage.getItem(key()) ?? "";
  }).observe(quiz, { childList: true });
  quiz.addEventListener("input", () => localStorage.setItem(key(), field()?.value ?? ""));
  quiz.addEventListener("saved", () => localStorage.removeItem(key()));
}

// Links are shown once, and the next batch takes their place.
const linkForm = document.getElementById("link-form");
linkForm?.addEventListener("submit", () => {
  linkForm.dataset.confirm = document.querySelector(".quiz-links") ? "页面上现有的链接将不再显示。已经下载或发出了吗？" : "";
});
