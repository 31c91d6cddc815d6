/** The Play tab, and the games that follow each other on its table. */

/** @import { RecordDoc } from "../record/records.js" */
/** @import { Game } from "../shelf.js" */
/** @import { Opening } from "./opening.js" */

import { showing } from "../address.js";
import { h } from "../dom.js";
import { purge } from "../library/store.js";
import { Latest } from "../notices.js";
import { makeCurrent, onceKept } from "../record/records.js";
import { ROOT } from "../record/tree.js";
import { stage } from "../stage.js";
import { opening } from "./opening.js";
import { Sitting } from "./sitting.js";

/**
 * @param {Game} game
 * @param {RecordDoc | undefined} named The record that the address names.
 * @param {AbortSignal} signal
 */
export async function playView(game, named, signal) {
  const first = await opening(game, named, signal);
  // A reload, and the other tabs, are to show the same shuffled start.
  if (first.doc.content.match.startNumber !== null && !first.note) first.doc.keep();
  if (first.doc.isKept) makeCurrent(first.doc, ["game"]);
  const area = new PlayArea(game, signal, showing);
  await area.seat(first);
  return stage(game, area);
}

/** A table and the panel beside it. Each game that is begun there replaces both. */
export class PlayArea {
  table = { element: h("section") };
  panel = h("section");
  #game;
  #sittings;
  #onKept;

  /**
   * The area of the game that this tab was last on under the rules `game`.
   * @param {Game} game
   * @param {AbortSignal} signal
   */
  static async open(game, signal) {
    const area = new PlayArea(game, signal);
    await area.seat(await opening(game, undefined, signal));
    return area;
  }

  /**
   * @param {Game} game
   * @param {AbortSignal} signal
   * @param {(id: string) => unknown} [onKept] Hears of each game, once it is in the library.
   */
  constructor(game, signal, onKept) {
    this.#game = game;
    this.#sittings = new Latest(signal);
    this.#onKept = onKept;
  }

  /** @param {Opening} opening */
  async seat({ doc, note }) {
    const signal = this.#sittings.next();
    const wasKept = doc.isKept;
    const sitting = new Sitting(this.#game, { doc, note }, signal, async (next) => {
      const seated = this.seat({ doc: next });
      next.keep();
      if (isBlank(doc)) purge(doc);
      await seated;
    });
    onceKept(doc, signal, () => {
      if (!wasKept) makeCurrent(doc);
      this.#onKept?.(doc.id);
    });
    await sitting.start();
    this.table.element.replaceWith(sitting.table.element);
    this.panel.replaceWith(sitting.panel);
    Object.assign(this, { table: sitting.table, panel: sitting.panel });
  }
}

/**
 * A game that was set up and never touched, which the next one makes pointless.
 * @param {Opening["doc"]} doc
 */
function isBlank({ stored, content: { tree, match } }) {
  const { children, ending, comment, commands } = tree[ROOT];
  return !(stored.name || match.origin || children.length > 0 || ending || comment || commands);
}
