// @ts-check
// Saves that the user does not wait for. They go one at a time, in order, and each is repeated until the server answers
// it; its key makes a repeat harmless. The document gets the event "saving" whenever the queue changes.

import { guardLeaving } from "./browser.js";
import { request } from "./request.js";

/**
 * @typedef {object} Outcome as in marks.go
 * @property {string} news
 * @property {boolean} [refused]
 * @property {string} [card] the card as it is now
 * @property {number} [act] names what was changed, for undoing
 *
 * @typedef {object} Save
 * @property {string} address
 * @property {() => URLSearchParams | null} fields read when its turn comes, so as to build on the saves before; null drops it
 * @property {(outcome: Outcome) => void} done
 */

const replyTime = 20_000;
const firstPause = 500;
const longestPause = 8_000;

/** @type {Save[]} */
export const queue = [];
/** The status of the last attempt while the first save is being repeated, and otherwise null. @type {number | null} */
export let stalled = null;
let wake = () => {};

const announce = () => document.dispatchEvent(new Event("saving"));
export const retryNow = () => wake();

/** @param {Save} save */
export function enqueue(save) {
  if (queue.push(save) === 1) drain();
  announce();
}

async function drain() {
  await null; // so that no save is done before enqueue returns
  while (queue.length > 0) {
    const body = queue[0].fields();
    if (body) queue[0].done(await deliver(queue[0].address, body));
    queue.shift();
    stalled = null;
    announce();
  }
}

/** @param {string} address @param {URLSearchParams} body @returns {Promise<Outcome>} */
async function deliver(address, body) {
  // randomUUID needs HTTPS, which a school's own network may lack.
  body.set("once", crypto.getRandomValues(new Uint32Array(4)).join("-"));
  for (let pause = firstPause; ; pause = Math.min(2 * pause, longestPause)) {
    const stopper = new AbortController();
    const timer = setTimeout(() => stopper.abort(), replyTime);
    const { status, headers, text } = await request(address, { method: "POST", body, signal: stopper.signal });
    clearTimeout(timer);
    if ([200, 409].includes(status) && headers.get("Content-Type")?.startsWith("application/json")) return JSON.parse(text);
    // Signing in again mends a 401.
    if (status >= 400 && status < 500 && ![401, 408, 429].includes(status)) return { news: text, refused: true };
    stalled = status;
    announce();
    await new Promise((resolve) => setTimeout((wake = () => resolve(null)), pause));
  }
}

/** Waits until all is saved, or the server is out of reach. */
export async function atRest() {
  while (queue.length > 0 && stalled === null) await new Promise((resolve) => document.addEventListener("saving", resolve, { once: true }));
}

document.addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest("a");
  if (!link || link.target || queue.length === 0 || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  atRest().then(() => location.assign(link.href));
});
guardLeaving(() => queue.length > 0);
addEventListener("online", retryNow);
