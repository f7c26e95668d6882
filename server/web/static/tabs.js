// @ts-check
// Brings the current tab into sight in a row that is wider than the screen.

for (const tab of document.querySelectorAll(".top nav [aria-current]")) {
  const row = /** @type {HTMLElement} */ (tab.parentElement);
  const [own, all] = [tab.getBoundingClientRect(), row.getBoundingClientRect()];
  row.scrollLeft += (own.left + own.right - all.left - all.right) / 2;
}
