/** A game in progress: a record, the position at its head, and what the players can do there. */

/** @import { Doc } from "../library/document.js" */
/** @import { Ending } from "../record/tree.js" */
/** @import { Game } from "../shelf.js" */
/** @import { Ply, Position } from "../types.js" */
/** @import { MatchContent } from "./state.js" */

import * as api from "../api.js";
import { tryMove } from "../record/legality.js";
import { headOf, lineTo, stampOf } from "../record/records.js";
import { opponent } from "../words.js";
import { timeLeft } from "./clock.js";
import { Referee } from "./referee.js";
import { addMove, end, takeBack } from "./state.js";

export class Match {
  #game;
  #signal;
  #onChange;
  /** @type {Referee | undefined} */
  #referee;
  /** @type {{ node: string, position: Position } | undefined} */
  #known;
  /** The moves that have been made and wait for the server. No flag falls meanwhile. */
  #movesUnderWay = 0;

  /**
   * @param {Game} game
   * @param {Doc<MatchContent>} doc
   * @param {AbortSignal} signal
   * @param {() => unknown} onChange
   */
  constructor(game, doc, signal, onChange) {
    this.doc = doc;
    this.#game = game;
    this.#signal = signal;
    this.#onChange = onChange;
  }

  async start() {
    this.doc.watch(this.#signal, () => this.#catchUp());
    await this.#catchUp();
    this.#referee = new Referee(this, this.#signal);
  }

  get state() {
    return this.doc.content.match;
  }

  get head() {
    return headOf(this.doc.content);
  }

  /** The position at the head, once the server has described it. */
  get position() {
    return this.#known?.node === this.head ? this.#known.position : undefined;
  }

  /** @returns {Ending | null} */
  get outcome() {
    const onBoard = this.position?.outcome;
    if (onBoard && !onBoard.needsClaim) return onBoard;
    return this.doc.content.tree[this.head].ending ?? null;
  }

  get isLive() {
    return !this.outcome && !this.state.isPaused;
  }

  get awaitsPerson() {
    return this.isLive && this.state.people.some((side) => side === this.position?.turn);
  }

  line(node = this.head) {
    return lineTo(this.#game, this.doc.content, node);
  }

  async #catchUp() {
    while (!this.position) {
      this.#referee?.rule();
      const node = this.head;
      const position = await api.position(this.line(), this.#signal);
      if (node === this.head) this.#known = { node, position };
    }
    this.#referee?.rule();
    this.#onChange();
  }

  /**
   * Makes a person's move. It counts even if the view is left before the server has answered.
   * @param {string} text In coordinates or SAN.
   */
  play(text) {
    return this.#move((position) => tryMove(this.line(), position, text));
  }

  /**
   * @param {string} uci
   * @param {AbortSignal} signal
   */
  playForComputer(uci, signal) {
    const line = this.line();
    return this.#move(async () => {
      const position = await api.position({ ...line, moves: [...line.moves, uci] }, signal);
      return { ply: /** @type {Ply} */ (position.last), position };
    });
  }

  /** @param {(position: Position) => Promise<{ ply: Ply, position: Position }>} attempt */
  async #move(attempt) {
    this.checkFlag();
    const { head, position: before, state } = this;
    if (!before || this.outcome) return;
    const left = state.clock ? timeLeft(state.clock, before.turn) : 0;
    this.#movesUnderWay++;
    const { ply, position } = await attempt(before).finally(() => this.#movesUnderWay--);
    this.#change((record) => {
      if (headOf(record) !== head || record.tree[head].ending) return;
      addMove(record, ply, position.turn, left);
      Object.assign(record, stampOf(this.#game));
      this.#known = { node: record.match.head, position };
    });
  }

  /** @param {(record: MatchContent) => unknown} change */
  #change(change) {
    this.doc.keep().write(change);
  }

  takeBack() {
    this.#change((record) => {
      takeBack(record);
      record.match.isPaused = false;
    });
  }

  togglePause() {
    this.#change(({ match }) => Object.assign(match, { isPaused: !match.isPaused }));
  }

  /** @param {Ending} ending */
  end(ending) {
    if (!this.outcome) this.#change((record) => end(record, ending));
  }

  /** Takes the result that the rules offer to the side to move. */
  claim() {
    if (this.position?.outcome) this.end(this.position.outcome);
  }

  /** Ends the game if the running clock has run out. */
  checkFlag() {
    const { clock } = this.state;
    if (!this.#referee?.isInCharge || !clock?.running || !this.position) return;
    if (this.#movesUnderWay > 0 || timeLeft(clock, clock.running.side) > 0) return;
    const other = opponent(clock.running.side);
    if (this.position.canWin[other]) return this.end({ winner: other, reason: "time ran out" });
    const reason = `time ran out, but ${this.#game.rules.sides[other]} cannot win`;
    this.end({ winner: null, reason });
  }
}
