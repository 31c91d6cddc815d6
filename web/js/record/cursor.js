/** The node of a record that the board shows, and from which side. Each tab has its own. */

/** @import { Side } from "../types.js" */
/** @import { RecordDoc } from "./records.js" */

import { placeKey } from "../library/store.js";
import { recall, remember } from "../storage.js";
import { opponent } from "../words.js";
import { headOf } from "./records.js";
import { ROOT, trail } from "./tree.js";

/** @typedef {{ node?: string, nearSide?: Side }} Place */

export class Cursor {
  #doc;
  /** The way to the chosen node. It outlasts the node, so that undo and redo return there. */
  #trail;

  /** @param {RecordDoc} doc */
  constructor(doc) {
    const { content } = doc;
    /** @type {Place} */
    const { node, nearSide } = recall(placeKey(doc.id), {});
    this.#doc = doc;
    this.#trail = trail(content.tree, node && node in content.tree ? node : headOf(content));
    this.nearSide = nearSide ?? content.match?.people[0] ?? "white";
  }

  get node() {
    return this.#trail.findLast((id) => id in this.#doc.content.tree) ?? ROOT;
  }

  /** @param {string} node */
  moveTo(node) {
    this.#trail = trail(this.#doc.content.tree, node);
    this.#remember();
  }

  flip() {
    this.nearSide = opponent(this.nearSide);
    this.#remember();
  }

  #remember() {
    const { id, isKept } = this.#doc;
    if (isKept) remember(placeKey(id), { node: this.node, nearSide: this.nearSide });
  }
}
