/** Records to and from the flat form in which the server reads and writes PGN. */

/** @import { Game } from "../shelf.js" */
/** @import { Ply, Side } from "../types.js" */
/** @import { RecordContent } from "./records.js" */

import * as api from "../api.js";
import { resultOf } from "../words.js";
import { joinComment, splitComment } from "./commands.js";
import { tagOf } from "./records.js";
import { append, endOfLine, newTree, plyAt, ROOT, subtree } from "./tree.js";

/**
 * @typedef {object} FlatNotes
 * @property {number | null} parent The index of an earlier node.
 * @property {string} [preface]
 * @property {string} [comment]
 * @property {number[]} [nags]
 * @property {number | null} [clock]
 * @typedef {Pick<RecordContent, "fen" | "tags"> & { comment?: string, nodes: (Ply & FlatNotes)[] }} Flat
 */

/** @type {Map<string | undefined, Side | null>} */
const WINNERS = new Map([
  ["1-0", "white"],
  ["0-1", "black"],
  ["1/2-1/2", null],
]);

/**
 * The parts of a record that PGN holds, and the id that each of its nodes was given.
 * @param {Flat} flat
 */
export function unflatten(flat) {
  const tree = newTree();
  Object.assign(tree[ROOT], splitComment(flat.comment ?? ""));
  /** @type {string[]} */
  const ids = [];
  for (const node of flat.nodes) {
    const { parent, preface, comment = "", nags = [], clock } = node;
    const notes = {
      ...splitComment(comment),
      ...(preface && { preface }),
      ...(nags.length > 0 && { nags }),
      ...(typeof clock === "number" && { clock }),
    };
    ids.push(append(tree, parent === null ? ROOT : ids[parent], node, notes));
  }
  // The result belongs to the line that it ended, wherever that line goes in the tree.
  const winner = WINNERS.get(tagOf(flat, "result"));
  if (winner !== undefined) tree[endOfLine(tree)].ending = { winner, reason: "" };
  const tags = flat.tags.filter(([name]) => name.toLowerCase() !== "result");
  return { parts: { fen: flat.fen, tags, tree }, ids };
}

/**
 * @param {Game} game
 * @param {RecordContent} record
 * @param {AbortSignal} [signal]
 */
export async function pgnOf({ source }, { fen, tags, tree }, signal) {
  const ids = subtree(tree).slice(1);
  const indices = new Map(ids.map((id, index) => [id, index]));
  const nodes = ids.map((id) => {
    const { parent, preface = "", nags = [], clock = null } = tree[id];
    const notes = { preface, comment: joinComment(tree[id]), nags, clock };
    return { parent: indices.get(parent ?? ROOT) ?? null, uci: plyAt(tree, id).uci, ...notes };
  });
  const { ending } = tree[endOfLine(tree)];
  /** @type {[string, string][]} */
  const all = ending ? [...tags, ["Result", resultOf(ending)]] : tags;
  const text = await api.writeTree(source, {
    fen,
    tags: all,
    comment: joinComment(tree[ROOT]),
    nodes,
  });
  signal?.throwIfAborted();
  return text;
}
