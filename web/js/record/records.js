/** Games and analyses as documents, and which of them a tab is on. */

/** @import { Verdict } from "../analyse/review.js" */
/** @import { Doc } from "../library/document.js" */
/** @import { MatchState } from "../play/state.js" */
/** @import { Game } from "../shelf.js" */
/** @import { Line } from "../types.js" */
/** @import { Tree } from "./tree.js" */

import { findDocument } from "../library/store.js";
import { recall, remember } from "../storage.js";
import { endOfLine, newTree, plyAt, trail } from "./tree.js";

/**
 * A game is a record with a match, and an analysis is one without.
 * @typedef {object} RecordContent
 * @property {string} rules The id of its rules.
 * @property {string} variant Their title.
 * @property {string | null} toml Home-made rules as they were when it was last played by them.
 * @property {string | null} fen Null for the game's own start.
 * @property {[string, string][]} tags
 * @property {Tree} tree
 * @property {Record<string, Verdict>} verdicts A review's, by node.
 * @property {MatchState} [match]
 * @typedef {Doc<RecordContent>} RecordDoc
 */

/**
 * What a record keeps of the rules that it is played by.
 * @param {Game} game
 */
export function stampOf({ id, source, rules }) {
  return { rules: id, variant: rules.title, toml: source.file ? rules.toml : null };
}

/**
 * @param {Game} game
 * @param {string | null} [fen]
 * @returns {RecordContent}
 */
export function newRecord(game, fen = null) {
  return { ...stampOf(game), fen, tags: [], tree: newTree(), verdicts: {} };
}

/** @type {(game: Game, record: RecordContent, node: string) => Line} */
export function lineTo({ source }, { fen, tree }, node) {
  return { source, fen, moves: trail(tree, node).map((id) => plyAt(tree, id).uci) };
}

/**
 * The node where play stands, or the end of the main line.
 * @param {RecordContent} record
 */
export function headOf({ match, tree }) {
  return match && match.head in tree ? match.head : endOfLine(tree);
}

/**
 * The value of a tag, unless it is unknown.
 * @param {Pick<RecordContent, "tags">} record
 * @param {string} name In lower case.
 */
export function tagOf({ tags }, name) {
  const value = tags.find(([own]) => own.toLowerCase() === name)?.[1].trim();
  return value && value !== "?" ? value : undefined;
}

/**
 * What a record is called until the user names it.
 * @param {RecordContent} record
 */
export function captionOf(record) {
  const [white, black] = [tagOf(record, "white"), tagOf(record, "black")];
  const players = (white ?? black) && `${white ?? "?"} – ${black ?? "?"}`;
  return tagOf(record, "chaptername") ?? players ?? tagOf(record, "event");
}

/**
 * @param {string} id
 * @returns {RecordDoc | undefined}
 */
export function findRecord(id) {
  const doc = findDocument(id);
  return doc?.stored.kind === "rules" ? undefined : doc;
}

/**
 * An address that names only rules opens their current game in Play, and in Analyse their current
 * record, which can be of either kind.
 * @typedef {"game" | "record"} Role
 */

/**
 * What this tab, or else any, was last on under the rules `id`.
 * @param {Role} role
 * @param {string} id
 */
export function currentRecord(role, id) {
  const doc = findRecord(recall(`current ${role}/${id}`, ""));
  return doc?.isListed && doc.content.rules === id ? doc : undefined;
}

/**
 * @param {RecordDoc} doc
 * @param {Role[]} [roles] All that it can have, if none are given.
 */
export function makeCurrent(
  { id, content },
  roles = content.match ? ["game", "record"] : ["record"],
) {
  for (const role of roles) remember(`current ${role}/${content.rules}`, id);
}

/**
 * Calls `action` as soon as `doc` is in the library, which may be at once.
 * @type {(doc: RecordDoc, signal: AbortSignal, action: () => unknown) => void}
 */
export function onceKept(doc, signal, action) {
  const done = new AbortController();
  const check = () => {
    if (!doc.isKept) return;
    done.abort();
    action();
  };
  doc.watch(AbortSignal.any([signal, done.signal]), check);
  check();
}
