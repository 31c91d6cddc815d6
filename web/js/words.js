/** Sides, results and errors in words. */

/** @import { Complaint, Outcome, Rules, Side } from "./types.js" */

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {Side[]} */
export const SIDES = ["white", "black"];

/** @type {(side: Side) => Side} */
export const opponent = (side) => (side === "white" ? "black" : "white");

/** @param {Pick<Outcome, "winner">} outcome */
export function resultOf({ winner }) {
  if (!winner) return "1/2-1/2";
  return winner === "white" ? "1-0" : "0-1";
}

/**
 * @param {Rules} rules
 * @param {Pick<Outcome, "winner" | "reason">} outcome
 */
export function verdictOf({ sides }, { winner, reason }) {
  const verdict = winner ? `${sides[winner]} wins` : "Draw";
  return reason ? `${verdict}: ${reason}` : verdict;
}

/** @type {(count: number, one: string, many?: string) => string} */
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/**
 * `text` as a search compares it.
 * @param {string} text
 */
export function plain(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("×", "x").toLowerCase();
}

/** @param {Complaint} complaint */
export function explain({ message, help }) {
  const sentence = (/** @type {string} */ text) => capitalised(text).replace(/(?<![.?])$/, ".");
  return help ? `${sentence(message)} ${sentence(help)}` : sentence(message);
}
