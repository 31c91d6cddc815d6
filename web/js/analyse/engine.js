/** The engine's opinion of the position on the board: a bar, the best lines and their arrows. */

/** @import { Board } from "../board/board.js" */
/** @import { Line, Ply, Position, Report, Rules, Score } from "../types.js" */

import * as api from "../api.js";
import { fill, h, styled } from "../dom.js";
import { Latest } from "../notices.js";
import { numbered } from "../record/list.js";
import { finalScore, formatScore, whiteShare } from "../record/score.js";
import { load, save } from "../storage.js";
import { verdictOf } from "../words.js";

const LIMITS = { milliseconds: 60_000, lines: 3 };

export class EnginePanel {
  bar = h("div", { class: "bar", role: "meter" });
  #switch = h("input", { type: "checkbox", role: "switch", checked: load("engine", true) });
  #score = h("strong", { class: "score" });
  #detail = h("span", { class: "quiet" });
  #lines = h("div", { class: "lines" });
  #searches;
  #rules;
  #board;
  #onPick;
  /** @type {{ line: Line, position: Position } | undefined} */
  #subject;

  /**
   * @param {Rules} rules
   * @param {Board} board
   * @param {(ply: Ply) => unknown} onPick
   * @param {AbortSignal} signal
   */
  constructor(rules, board, onPick, signal) {
    this.bar.ariaLabel = `${rules.sides.white}'s prospects`;
    this.#rules = rules;
    this.#board = board;
    this.#onPick = onPick;
    this.#searches = new Latest(signal);
    const toggle = h("label", { class: "switch" }, "Engine", this.#switch);
    const header = h("header", {}, this.#score, this.#detail, toggle);
    this.element = h("div", { class: "engine" }, header, this.#lines);
    this.#switch.addEventListener("change", () => {
      save("engine", this.#switch.checked);
      return this.#subject && this.analyse(this.#subject.line, this.#subject.position);
    });
    // A line moves under the mouse as the search deepens, so the press decides, not the release.
    this.#lines.addEventListener("pointerdown", ({ target, button, pointerType }) => {
      if (button === 0 && pointerType === "mouse" && target instanceof Element) {
        target.closest("button")?.click();
      }
    });
  }

  /** Ends the search, whose lines no longer fit the board. */
  stop() {
    fill(this.#lines);
    this.#board.drawArrows([]);
    return this.#searches.next();
  }

  /**
   * @param {Line} line
   * @param {Position} position
   */
  async analyse(line, position) {
    const signal = this.stop();
    const { outcome } = position;
    this.#subject = { line, position };
    this.#lines.hidden = this.bar.hidden = !this.#switch.checked;
    this.#detail.textContent = outcome && verdictOf(this.#rules, outcome);
    if (outcome && !outcome.needsClaim) this.#showScore(finalScore(outcome));
    else if (this.#switch.checked) await api.search(line, LIMITS, signal, (it) => this.#show(it));
    else fill(this.#score);
  }

  /** @param {Score} score */
  #showScore(score) {
    this.#score.textContent = this.bar.ariaValueText = formatScore(score);
    this.bar.ariaValueNow = (100 * whiteShare(score)).toFixed();
    styled(this.bar, { share: whiteShare(score) });
  }

  /** @param {Report} report */
  #show({ depth, lines }) {
    const playable = lines.filter(({ plies }) => plies.length > 0);
    const focused = [...this.#lines.children].findIndex((row) => row.matches(":focus"));
    const rows = playable.map((line) => this.#row(line));
    this.#showScore(lines[0].score);
    this.#detail.textContent = `Depth ${depth}`;
    fill(this.#lines, ...rows);
    rows[focused]?.focus();
    const weight = (/** @type {number} */ rank) => (rank === 0 ? 1 : 0.45);
    this.#board.drawArrows(
      playable.map(({ plies }, rank) => ({ ...plies[0], weight: weight(rank) })),
    );
  }

  /** @param {Report["lines"][number]} line */
  #row({ score, plies }) {
    const words = plies.map((ply, index) => numbered(ply, plies[index - 1]));
    const attributes = { type: "button", onclick: () => this.#onPick(plies[0]) };
    return h("button", attributes, h("strong", {}, formatScore(score)), " ", words.join(" "));
  }
}
