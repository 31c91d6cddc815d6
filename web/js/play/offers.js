/** The questions before a game is given up or drawn. */

/** @import { Rules, Side } from "../types.js" */
/** @import { Match } from "./match.js" */

import { ask, askWhich, toast } from "../notices.js";
import { opponent } from "../words.js";
import { acceptsDraw } from "./computer.js";

const AGREED = { winner: null, reason: "agreement" };

/** @type {(match: Match, rules: Rules) => Promise<void>} */
export async function resign(match, { sides }) {
  const { people } = match.state;
  /** @type {[Side, string][]} */
  const answers = people.map((side) => [side, `${sides[side]} resigns`]);
  const question = people.length > 1 ? "Who gives up this game?" : "Do you give up this game?";
  const loser = await askWhich("Resign", question, answers, "Play on");
  if (loser) match.end({ winner: opponent(loser), reason: "resignation" });
}

/** @type {(match: Match, signal: AbortSignal) => Promise<void>} */
export async function offerDraw(match, signal) {
  const { people } = match.state;
  if (people.length > 1) {
    const question = "Do both players agree to a draw?";
    if (await ask("Draw offer", question, "Accept", "Decline")) match.end(AGREED);
  } else if (await acceptsDraw(match.line(), opponent(people[0]), signal)) match.end(AGREED);
  else toast("The computer declines the draw.");
}
