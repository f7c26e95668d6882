// @ts-check
// What a teacher does to a card. Each act shows at once, and is saved in its turn.

import { boxOf, cards, fieldsOf, formOf, readScore, renew, setScore, setState, storedScore } from "./cards.js";
import * as cursor from "./cursor.js";
import { showProblem } from "./forms.js";
import { tell } from "./progress.js";
import { keepRemarks, openRemark, remarkOf, resetRemarks, takeRemarks } from "./remarks.js";
import { parse } from "./request.js";
import { enqueue } from "./saves.js";
import { badPoint, pointFields, resetPoints } from "./ticks.js";

/**
 * @typedef {import("./saves.js").Outcome} Outcome
 * @typedef {object} Act
 * @property {HTMLElement} card
 * @property {string} [before] the score that the card showed; an accepted phrase has none
 * @property {Outcome} [outcome]
 */

/** This page's acts that have not been undone. @type {Act[]} */
const acts = [];
/** The last save queued for each card. @type {WeakMap<Element, object>} */
const latest = new WeakMap();

/** Drops all that was typed or ticked on a card. @param {HTMLElement} card @param {ParentNode} stored @param {boolean} withRemarks */
export function showStored(card, stored = card, withRemarks = true) {
  setScore(card, storedScore(stored));
  resetPoints(card);
  if (withRemarks) resetRemarks(card, stored);
}

/**
 * Queues a save that changes a card.
 * @param {HTMLElement} card @param {string} address @param {string} what names the change to the teacher
 * @param {() => Record<string, string> | null} own the fields beside the card's own, or null if there is nothing to do
 * @param {Partial<Act>} [act] receives the outcome
 */
function change(card, address, what, own, act = {}) {
  const isLatest = () => latest.get(card) === act && card.dataset.state !== "typed";
  latest.set(card, act);
  setState(card, "saving", "正在保存…");
  enqueue({
    address,
    fields() {
      // What was decided before a refusal was decided without seeing the card as it is now.
      if (card.dataset.state === "refused") return null;
      const fields = own();
      if (!fields && isLatest()) setState(card, "");
      return fields && new URLSearchParams({ ...Object.fromEntries(fieldsOf(formOf(card))), ...fields });
    },
    done(outcome) {
      act.outcome = outcome;
      if (outcome.card) {
        const fresh = parse(outcome.card);
        const atRest = isLatest() || Boolean(outcome.refused && card.dataset.state !== "typed");
        cursor.holdStill(() => {
          renew(card, fresh, atRest);
          if (atRest) showStored(card, fresh, !outcome.refused);
        });
      }
      if (outcome.refused) keepRemarks(card);
      if (outcome.refused) setState(card, "refused", `${what}没有保存：${outcome.news}`);
      else if (isLatest()) setState(card, "saved", "✓ 已保存");
      tell(outcome.refused ? "" : outcome.news);
    },
  });
}

/** Asks for the reason that a change to the card's score needs, unless it has been typed. @param {HTMLElement} card */
function askReason(card) {
  const request = card.querySelector("[data-needs-reason]")?.getAttribute("data-needs-reason");
  if (!request || remarkOf(card, "reason")?.value.trim() !== "") return false;
  setState(card, "typed", request);
  openRemark(card, "reason");
  return true;
}

/** @param {HTMLElement} card */
export function mark(card) {
  const box = boxOf(card);
  if (!box) return cursor.step(1);
  const score = readScore(box)?.toString();
  if (score === undefined) {
    setState(card, "typed", `请输入 0 到 ${box.dataset.max} 之间的分数`);
    return cursor.moveTo(card);
  }
  const point = badPoint(card);
  if (point) {
    setState(card, "typed", `这个得分点请输入 0 到 ${point.dataset.max} 之间的分数`);
    return point.select();
  }
  if ((score !== box.defaultValue || card.querySelector(".suggested")) && askReason(card)) return;
  const fields = { score, ...pointFields(card), ...takeRemarks(card) };
  const act = { card, before: box.defaultValue };
  acts.push(act);
  setScore(card, score);
  change(card, formOf(card).action, `${score} 分`, () => fields, act);
  cursor.choose(card);
  cursor.step(1);
}

/** @param {HTMLElement} card */
export function removeMark(card) {
  if (askReason(card)) return;
  const fields = { remove: "1", reason: remarkOf(card, "reason")?.value ?? "" };
  const act = { card, before: storedScore(card) };
  acts.push(act);
  change(card, formOf(card).action, "取消评分", () => fields, act);
  cursor.moveTo(card);
}

/** @param {HTMLElement} card @param {HTMLFormElement} form */
export function acceptPhrase(card, form) {
  /** @type {Act} */
  const act = { card };
  const fields = fieldsOf(form);
  acts.push(act);
  form.querySelector(".problem")?.remove();
  enqueue({
    address: form.action,
    fields: () => fields,
    done(outcome) {
      act.outcome = outcome;
      if (outcome.refused) {
        if (acts.includes(act)) acts.splice(acts.indexOf(act), 1);
        return showProblem(form, outcome.news);
      }
      form.closest("details")?.removeAttribute("open");
      tell(outcome.news);
    },
  });
  cursor.moveTo(card);
}

/** Undoes the latest act, and puts the cursor on its card so that the next score goes to the same answer. @param {HTMLFormElement} form */
export function undo(form) {
  const act = acts.pop();
  if (!act) return undoLatest(form, () => true, cursor.leave());
  if (act.before === undefined) {
    undoLatest(form, () => !act.outcome?.refused, () => {});
  } else {
    setScore(act.card, act.before);
    // The points on show are still those of the mark that is being undone.
    act.card.dataset.by = "undoing";
    change(act.card, form.action, "撤销", () => (act.outcome?.act ? { act: String(act.outcome.act) } : null));
  }
  cursor.moveTo(act.card);
}

/**
 * Leaves it to the server to find the latest act, which may be from before this page.
 * @param {HTMLFormElement} form @param {() => boolean} needed @param {(card?: HTMLElement) => void} then
 */
function undoLatest(form, needed, then) {
  enqueue({
    address: form.action,
    fields: () => (needed() ? fieldsOf(form) : null),
    done(outcome) {
      tell(outcome.news);
      const fresh = /** @type {HTMLElement | null} */ (parse(outcome.card ?? "").querySelector(".card"));
      if (!fresh) return then();
      const card = cards().find((card) => card.dataset.key === fresh.dataset.key) ?? cursor.insert(fresh);
      renew(card, fresh, true);
      showStored(card, fresh);
      setState(card, "saved", "✓ 已撤销");
      then(card);
    },
  });
}
