/** What the computer decides as a player. */

/** @import { Line, Position, Score, Side } from "../types.js" */
/** @import { MatchState } from "./state.js" */

import * as api from "../api.js";
import { timeLeft } from "./clock.js";
import { LEVELS } from "./settings.js";

/** A quicker reply would run into the animation of the move before it. */
const LEAST_THOUGHT_MILLISECONDS = 250;
const OFFER_LIMITS = { milliseconds: 400 };
/** The computer takes a draw when it is this far behind, or as good as level in a long game. */
const DRAW = { behind: -100, level: 20, longGame: 40 };

/**
 * The advantage of `side`, in hundredths of a pawn.
 * @type {(score: Score, side: Side) => number}
 */
function advantage(score, side) {
  if ("cp" in score) return side === "white" ? score.cp : -score.cp;
  return score.winner === side ? Infinity : -Infinity;
}

/**
 * The computer's move, or nothing if it claims the result that is on offer.
 * @param {Line} line
 * @param {Position} position At the end of `line`.
 * @param {MatchState} match
 * @param {AbortSignal} signal
 */
export async function chooseMove(line, { turn, outcome: claimable }, { settings, clock }, signal) {
  /** @type {{ clock?: [number, number] }} */
  const time = clock ? { clock: [timeLeft(clock, turn), clock.increment] } : {};
  const pause = clock ? 0 : LEAST_THOUGHT_MILLISECONDS;
  const [{ lines }] = await Promise.all([
    api.search(line, { ...LEVELS[settings.level - 1], ...time }, signal),
    new Promise((resolve) => setTimeout(resolve, pause)),
  ]);
  signal.throwIfAborted();
  const [{ score, plies }] = lines;
  const wouldClaim = claimable?.winner ? claimable.winner === turn : advantage(score, turn) <= 0;
  return claimable && wouldClaim ? undefined : plies.at(0)?.uci;
}

/** @type {(line: Line, side: Side, signal: AbortSignal) => Promise<boolean>} */
export async function acceptsDraw(line, side, signal) {
  const [{ score }] = (await api.search(line, OFFER_LIMITS, signal)).lines;
  return advantage(score, side) <= (line.moves.length < DRAW.longGame ? DRAW.behind : DRAW.level);
}
