// @ts-check
// Keeps the page around the cards true: the bar that says what is not yet saved, and whatever has data-refresh and an id.

import { guardLeaving } from "./browser.js";
import { cards, deck } from "./cards.js";
import { redeal } from "./cursor.js";
import { load } from "./forms.js";
import { parse, request } from "./request.js";
import { atRest, queue, stalled } from "./saves.js";

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} news */
export function tell(news) { byId("news").textContent = news; }

/** Says that keys did nothing. Unlike news, it stays while earlier saves come back. @param {string} warning */
export function warn(warning) { byId("warning").textContent = warning; }

/** The cards whose score was refused, or typed and left without confirming. */
export const unsaved = () => cards().filter((card) => card.matches("[data-state=refused], [data-state=typed]:not(.current)"));

export function showBar() {
  const left = unsaved().length;
  byId("saving").textContent = queue.length === 0 ? "" : stalled === null ? `正在保存 ${queue.length} 项…` : `${queue.length} 项还没有保存，正在重试。请不要关闭页面。`;
  byId("retry").hidden = stalled === null;
  byId("sign-in").hidden = stalled !== 401;
  Object.assign(byId("unsaved"), { hidden: left === 0, textContent: `${left} 份没有保存，去查看` });
  byId("bar").classList.toggle("troubled", stalled !== null || left > 0);
}

/**
 * Makes a function that starts the work, or has it repeated once it ends if it is running.
 * @param {() => Promise<unknown>} work
 */
function oneAtATime(work) {
  /** @type {Promise<void> | null} */
  let running = null;
  let wanted = false;
  async function run() {
    while (wanted) {
      wanted = false;
      await work();
    }
    running = null;
  }
  return () => {
    wanted = true;
    return (running ??= run());
  };
}

const refreshAgreement = oneAtATime(async () => {
  const agreement = document.querySelector(".agreement");
  if (agreement) await load(agreement, agreement.getAttribute("data-loaded"));
});

/** How long to leave the server when it is still learning from the latest marks. */
const learningPause = 2000;
let learningTimer = 0;

function awaitLearning() {
  clearTimeout(learningTimer);
  if (document.querySelector("[data-updating]")) learningTimer = setTimeout(refreshPage, learningPause);
}

const refreshPage = oneAtATime(async () => {
  const [{ ok, text }] = await Promise.all([request(location.href), redeal()]);
  const fresh = parse(ok ? text : "");
  for (const part of document.querySelectorAll("[data-refresh]")) {
    const markup = fresh.getElementById(part.id)?.innerHTML;
    if (markup !== undefined && markup !== part.innerHTML) part.innerHTML = markup;
  }
  awaitLearning();
});

let refreshed = Promise.resolve();

/** Waits until the page tells of all that could be saved. */
export const caughtUp = () => atRest().then(() => refreshed);

if (deck) {
  awaitLearning();
  document.addEventListener("cardstate", showBar);
  document.addEventListener("saving", () => {
    showBar();
    byId("end").setAttribute("aria-busy", "true");
    if (queue.length > 0) return;
    refreshAgreement();
    refreshed = refreshPage().then(() => { if (queue.length === 0) byId("end").removeAttribute("aria-busy"); });
  });
  guardLeaving(() => unsaved().length > 0);
}
