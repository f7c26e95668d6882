// @ts-check
// Keeps what a student has typed, and what a teacher has yet to hand out.

import { token } from "./door.js";

const sheet = document.getElementById("quiz");
if (sheet) keepDrafts(sheet);

/**
 * A phone may reload or close the page, so what is typed waits in the browser until it is sent. Its key has too little of
 * the token to open the link.
 * @param {HTMLElement} quiz
 */
function keepDrafts(quiz) {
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
