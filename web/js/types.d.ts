/** The server's shapes, and those that the page builds on them. */

import type { Entry, Ply, Rules, Score, Source } from "./messages.js";

export type * from "./messages.js";

/** A game that the studio can open. Its `id` names it in addresses and in storage. */
export type Game = { id: string; source: Source; rules: Rules };

export type Contents = Entry[];

/** A ply in a record. */
export type Step = Ply & {
  /** Lines that are played in place of the ply. */
  variations?: Step[][];
  /** The comment before the first ply of a variation. */
  preface?: string;
  comment?: string;
  nags?: number[];
  /** Of the position after the ply, from a review. */
  score?: Score;
};

/** A game with its variations, as nested lines. */
export type GameRecord = {
  fen: string | null;
  tags: [string, string][];
  /** Comes before the first move. */
  comment?: string;
  steps: Step[];
};
