/** Scores as text, and as a share of the point. */

/** @import { Outcome, Score } from "../types.js" */

/** The advantage, in hundredths of a pawn, that wins about three points in four. */
const SCALE = 300;

/**
 * The share of the point that White can expect, from 0 to 1.
 * @param {Score} score
 */
export function whiteShare(score) {
  if ("cp" in score) return 1 / (1 + Math.exp(-score.cp / SCALE));
  return score.winner === "white" ? 1 : 0;
}

/** @param {Score} score */
export function formatScore(score) {
  if ("cp" in score) return `${score.cp < 0 ? "−" : "+"}${(Math.abs(score.cp) / 100).toFixed(1)}`;
  if (score.mate === 0) return score.winner === "white" ? "1-0" : "0-1";
  return `#${score.winner === "white" ? "" : "−"}${score.mate}`;
}

/** @type {(outcome: Outcome) => Score} */
export const finalScore = ({ winner }) => (winner ? { mate: 0, winner } : { cp: 0 });
