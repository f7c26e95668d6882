// @ts-check
// Fills in a preset's address, unless the administrator has typed one of their own.

const form = /** @type {HTMLFormElement | null} */ (document.getElementById("llm"));
const presets = form?.querySelector("select");
presets?.addEventListener("change", () => {
  const address = /** @type {HTMLInputElement} */ (form?.elements.namedItem("url"));
  if ([...presets.options].some((option) => option.dataset.url === address.value)) address.value = presets.selectedOptions[0].dataset.url ?? "";
});
