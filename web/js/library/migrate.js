/**
 * Turns what the first version of the studio stored into documents. Its keys stay as they are, and
 * each is read until what came of it has found room, so no failure loses anything. A key that the
 * first version changes afterwards is read again, into further documents.
 */

/** @import { Settings } from "../play/settings.js" */
/** @import { Flat } from "../record/pgn.js" */
/** @import { RecordContent } from "../record/records.js" */
/** @import { Ending } from "../record/tree.js" */
/** @import { Draft } from "../shelf.js" */
/** @import { Ply, Score, Side } from "../types.js" */

import { FAULTS } from "../analyse/review.js";
import { newMatch } from "../play/state.js";
import { unflatten } from "../record/pgn.js";
import { makeCurrent } from "../record/records.js";
import { continuation, newTree, plyAt, ROOT } from "../record/tree.js";
import { addRules } from "../shelf.js";
import { attempt, flush, load, save, unsavedKeys } from "../storage.js";
import { capitalised, SIDES } from "../words.js";
import { findDocument, newDocument, placeKey } from "./store.js";

/**
 * @typedef {Record<string, { title: string, source: Draft }>} OldShelf
 * @typedef {object} OldMatch
 * @property {Settings} settings
 * @property {Side[]} people
 * @property {Side} nearSide
 * @property {Ply[]} plies
 * @property {Ply[]} shelved Further plies that the rules of the day forbade.
 * @property {{ left: Record<Side, number> } | null} clock
 * @property {Ending | null} ending
 */

/**
 * @typedef {Omit<Flat["nodes"][number], "parent"> & { score?: Score, variations?: OldStep[][] }} OldStep
 * @typedef {object} OldStudy
 * @property {Omit<Flat, "nodes"> & { steps: OldStep[] }} record
 * @property {string[]} path
 * @property {Side} nearSide
 * @property {Score} [startScore]
 * @property {OldStudy} [previous] What its one step of undo would have brought back.
 */

const OLD_PREFIX = "rutland.1.";
const DONE_KEY = "migrated";
/** The id under which the one draft was played. */
const DRAFT = "my/draft";
/** The name of a key's first reading. */
const FIRST = "first";

const oldKeys = () =>
  (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(OLD_PREFIX));

/** @param {string} key */
const oldText = (key) => localStorage.getItem(OLD_PREFIX + key) ?? "";

/** @returns {OldShelf} */
const oldShelf = () => attempt(() => JSON.parse(oldText("shelf"))) ?? {};

/**
 * By the part of a key before any slash. They are given the rest of the key, and a name for this
 * reading of it, so that two tabs which read at once make the same documents.
 * @type {Record<string, (value: any, id: string, reading: string) => unknown>}
 */
const READERS = {
  theme: (value) => save("theme", load("theme", value)),
  engine: (value) => save("engine", load("engine", value)),
  settings: (value) => save("settings", load("settings", value)),
  draft: (draft, _, reading) => addDraft(DRAFT, draft, reading),
  "earlier drafts": (/** @type {Draft[]} */ drafts, _, reading) =>
    drafts.map((draft, index) => addDraft(`my/earlier-${index + 1}`, draft, reading)),
  shelf: (/** @type {OldShelf} */ shelf, _, reading) =>
    Object.entries(shelf).map(([id, { source }]) => addDraft(id, source, reading)),
  match: addMatch,
  study: addStudy,
};

export function migrate() {
  /** The checksum of each key that has been read. @type {Record<string, string>} */
  const done = load(DONE_KEY, {});
  // In this order the draft's text goes before the shelf's last sound version of it.
  const keys = oldKeys().map((key) => key.slice(OLD_PREFIX.length));
  for (const key of keys.sort()) {
    const text = oldText(key);
    const sum = checksum(text);
    if (done[key] === sum) continue;
    const [name, ...id] = key.split("/");
    // A value that is damaged must not keep the others, or the page, from opening.
    attempt(() => READERS[name](JSON.parse(text), id.join("/"), key in done ? sum : FIRST));
    if (unsavedKeys().length > 0) continue;
    done[key] = sum;
    save(DONE_KEY, done);
  }
}

/** @param {string} text */
function checksum(text) {
  let sum = 0;
  for (let at = 0; at < text.length; at++) sum = (Math.imul(sum, 31) + text.charCodeAt(at)) >>> 0;
  return sum.toString(32);
}

/** The earlier version's storage is still there, and takes up room. */
export const hasOldStorage = () => oldKeys().length > 0;

export function removeOldStorage() {
  for (const key of oldKeys()) localStorage.removeItem(key);
  flush();
}

/** @type {(id: string, source: Draft, reading: string) => void} */
function addDraft(id, source, reading) {
  const { title = source.file.name, source: sound = null } = oldShelf()[id] ?? {};
  if (!findDocument(id)) newDocument("rules", { source, sound, title }, id).keep();
  else if (reading !== FIRST) addRules(source);
}

/**
 * @param {string} rules
 * @returns {RecordContent}
 */
function blank(rules) {
  const variant = oldShelf()[rules]?.title ?? capitalised(rules);
  return { rules, variant, toml: null, fen: null, tags: [], tree: newTree(), verdicts: {} };
}

/** @type {(id: string, content: RecordContent, place: { node: string, nearSide: Side }) => void} */
function addRecord(id, content, place) {
  if (findDocument(id)) return;
  makeCurrent(newDocument(content.match ? "game" : "analysis", content, id).keep());
  save(placeKey(id), place);
}

/** @type {(old: OldMatch, rules: string, reading: string) => void} */
function addMatch({ settings, people, nearSide, plies, shelved, clock, ending }, rules, reading) {
  const side = people.length > 1 ? "both" : people[0];
  const content = newMatch(blank(rules), { ...settings, side }, [...plies, ...shelved]);
  const { tree, match } = content;
  Object.assign(match, { settings, origin: null, outcome: ending });
  if (ending) tree[match.head].ending = ending;
  if (clock && match.clock) {
    match.clock.left = clock.left;
    // Only each side's latest time is known. A flag that fell is taken back to a full clock.
    for (const own of SIDES) {
      const last = continuation(tree).findLast((id) => plyAt(tree, id).side === own);
      if (last) tree[last].clock = clock.left[own] || match.clock.initial;
    }
  }
  addRecord(`game/${reading}/${rules}`, content, { node: match.head, nearSide });
}

/** @type {(old: OldStudy, rules: string, reading: string) => void} */
function addStudy({ record, path, nearSide, startScore, previous }, rules, reading) {
  if (previous) addStudy(previous, rules, `before-${reading}`);
  const nodes = flattened(record.steps);
  if (nodes.length === 0 && !record.fen && !record.comment && record.tags.length === 0) return;
  const { parts, ids } = unflatten({ ...record, nodes });
  const content = { ...blank(rules), ...parts };
  const { tree, verdicts } = content;
  if (startScore) verdicts[ROOT] = { score: startScore };
  for (const [index, { score, nags }] of nodes.entries()) {
    // Reviews wrote their verdicts as marks.
    const fault = FAULTS.find(({ nag }) => nags?.includes(nag))?.name ?? null;
    if (score) verdicts[ids[index]] = { score, fault };
  }
  const node = path.reduce(
    (at, uci) => tree[at].children.find((id) => plyAt(tree, id).uci === uci) ?? at,
    ROOT,
  );
  addRecord(`analysis/${reading}/${rules}`, content, { node, nearSide });
}

/**
 * @param {OldStep[]} line
 * @param {number | null} [start] The index of the node that `line` goes on from.
 * @param {(OldStep & { parent: number | null })[]} [nodes]
 */
function flattened(line, start = null, nodes = []) {
  let parent = start;
  for (const step of line) {
    const index = nodes.push({ ...step, parent }) - 1;
    for (const variation of step.variations ?? []) flattened(variation, parent, nodes);
    parent = index;
  }
  return nodes;
}
