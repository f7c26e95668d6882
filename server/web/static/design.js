// @ts-check
// Test design stores nothing on the server, so what is typed waits in the tab for a reload.

const form = /** @type {HTMLFormElement | null} */ (document.querySelector(".design-form"));
if (form) {
  for (const [name, value] of new URLSearchParams(sessionStorage.getItem("design") ?? "")) {
    const field = /** @type {HTMLInputElement | null} */ (form.elements.namedItem(name));
    if (field) field.value = value;
  }
  form.addEventListener("input", () => {
    const typed = [...new FormData(form)].filter(([, value]) => typeof value === "string");
    sessionStorage.setItem("design", String(new URLSearchParams(/** @type {string[][]} */ (typed))));
  });
}
