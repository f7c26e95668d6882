// @ts-check
// What the browsers of schools and phones do differently. browsers_test.go lists what scripts must do without.

/** Has the browser ask before it leaves the page, while something would be lost. @param {() => boolean} wouldLose */
export function guardLeaving(wouldLose) {
  addEventListener("beforeunload", (event) => {
    if (!wouldLose()) return;
    event.preventDefault();
    event.returnValue = true; // all that Chromium heeds before 119
  });
}

/** Sends a form as a button with no name would. @param {HTMLFormElement} form */
export function submit(form) {
  const button = form.appendChild(Object.assign(document.createElement("button"), { hidden: true }));
  button.click();
  button.remove();
}

/** @type {HTMLButtonElement | null} */
let pressed = null;
// Enter in a field clicks the form's first button.
addEventListener("click", (event) => { pressed = /** @type {Element} */ (event.target).closest("button"); }, true);

/** The button that sent a form, which Safari does not tell before 15.4. @param {Event} event */
export const senderOf = (event) => (pressed?.type === "submit" && pressed.form === event.target ? pressed : null);
