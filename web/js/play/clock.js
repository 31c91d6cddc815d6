/** A chess clock as plain data. It runs on the time of day, so every tab reads the same from it. */

/** @import { Side } from "../types.js" */

/**
 * Times are in milliseconds. `running` says whose time has been passing, and since when.
 * @typedef {object} Clock
 * @property {number} initial
 * @property {number} increment
 * @property {Record<Side, number>} left
 * @property {{ side: Side, since: number } | null} running
 */

/**
 * @param {string} control Minutes and seconds of increment, as in `5+3`; empty for no clock.
 * @returns {Clock | null}
 */
export function newClock(control) {
  if (!control) return null;
  const [minutes, seconds] = control.split("+").map(Number);
  const initial = minutes * 60_000;
  const left = { white: initial, black: initial };
  return { initial, increment: seconds * 1000, left, running: null };
}

/** @type {(clock: Clock, side: Side) => number} */
export function timeLeft({ left, running }, side) {
  return Math.max(0, left[side] - (running?.side === side ? Date.now() - running.since : 0));
}

/**
 * Lets the time of `side` run, or nobody's.
 * @param {Clock} clock
 * @param {Side | null} side
 */
export function runFor(clock, side) {
  if (clock.running) clock.left[clock.running.side] = timeLeft(clock, clock.running.side);
  clock.running = side && { side, since: Date.now() };
}

/** @param {number} milliseconds */
export function formatTime(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const tenths = seconds < 10 ? `.${Math.floor(milliseconds / 100) % 10}` : "";
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}${tenths}`;
}
