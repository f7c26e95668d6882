// @ts-check
// Serves the pages that give results back. Pictures are fetched by posting the link's token, which must stand in no address.

import { guardLeaving } from "./browser.js";
import { token } from "./door.js";

const near = new IntersectionObserver((entries) => {
  for (const { isIntersecting, target } of entries) {
    if (!isIntersecting) continue;
    near.unobserve(target);
    show(/** @type {HTMLImageElement} */ (target));
  }
}, { rootMargin: "800px" });

/** @param {HTMLImageElement} image */
async function show(image) {
  try {
    const reply = await fetch("/result/picture", { method: "POST", body: new URLSearchParams({ token, id: image.dataset.picture ?? "" }) });
    if (!reply.ok) throw new Error(reply.statusText);
    image.src = URL.createObjectURL(await reply.blob());
  } catch {
    image.replaceWith("图片没有加载出来，请刷新页面。");
  }
}

const result = document.getElementById("result");
if (result) new MutationObserver(() => result.querySelectorAll("[data-picture]").forEach((image) => near.observe(image))).observe(result, { childList: true });

// A link to an anchor would replace the token.
document.addEventListener("click", (event) => {
  const id = /** @type {Element} */ (event.target).closest("[data-jump]")?.getAttribute("data-jump");
  if (id) document.getElementById(id)?.scrollIntoView();
});

// Links are shown once.
let taken = false;
document.addEventListener("click", (event) => { taken ||= /** @type {Element} */ (event.target).closest("#issued [download], #issued [data-print], #issued code") !== null; });
guardLeaving(() => !taken && document.querySelector("#issued code") !== null);
