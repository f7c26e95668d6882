// @ts-check
// Asking the server for something on behalf of a page.

const offline = "连接不上朱笔。请检查网络，或确认朱笔仍在运行，然后重试。";

/**
 * Never throws: with no reply, the status is 0 and the text says so.
 * @param {string} address @param {RequestInit} [options]
 */
export async function request(address, options) {
  try {
    const reply = await fetch(address, { headers: { "Zhubi-Script": "1" }, ...options });
    return { ok: reply.ok, status: reply.status, headers: reply.headers, text: await reply.text() };
  } catch {
    return { ok: false, status: 0, headers: new Headers(), text: offline };
  }
}

/** @param {string} markup from the server */
export const parse = (markup) => Object.assign(document.createElement("template"), { innerHTML: markup }).content;
