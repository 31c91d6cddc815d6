/**
 * Turns what the first version of the studio stored into documents. Its keys stay as they are, and
 * each is read until what came of it has found room, so no failure loses anything.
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

const oldKeys = () =>
  (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(OLD_PREFIX));

/** @param {string} key */
const loadOld = (key) => attempt(() => JSON.parse(localStorage.getItem(OLD_PREFIX + key) ?? ""));

/** By the part of a key before any slash. @type {Record<string, (value: any, id: string) => unknown>} */
const READERS = {
  theme: (value) => save("theme", load("theme", value)),
  engine: (value) => save("engine", load("engine", value)),
  settings: (value) => save("settings", load("settings", value)),
  draft: (draft) => addRules(DRAFT, draft),
  "earlier drafts": (/** @type {Draft[]} */ drafts) =>
    drafts.map((draft, index) => addRules(`my/earlier-${index + 1}`, draft)),
  shelf: (/** @type {OldShelf} */ shelf) =>
    Object.entries(shelf).map(([id, { source }]) => addRules(id, source)),
  match: addMatch,
  study: addStudy,
};

export function migrate() {
  /** @type {string[]} */
  const done = load(DONE_KEY, []);
  // In this order the draft's text goes before the shelf's last sound version of it.
  const keys = oldKeys()
    .map((key) => key.slice(OLD_PREFIX.length))
    .sort();
  for (const key of keys.filter((it) => !done.includes(it))) {
    const [name, ...id] = key.split("/");
    // A value that is damaged must not keep the others, or the page, from opening.
    attempt(() => READERS[name](loadOld(key), id.join("/")));
    if (unsavedKeys().length > 0) continue;
    done.push(key);
    save(DONE_KEY, done);
  }
}

/** The earlier version's storage is still there, and takes up room. */
export const hasOldStorage = () => oldKeys().length > 0;

export function removeOldStorage() {
  for (const key of oldKeys()) localStorage.removeItem(key);
  flush();
}

/** @type {(id: string, source: Draft) => void} */
function addRules(id, source) {
  if (findDocument(id)) return;
  const { title = source.file.name, source: sound = null } = loadOld("shelf")?.[id] ?? {};
  newDocument("rules", { source, sound, title }, id).keep();
}

/**
 * @param {string} rules
 * @returns {RecordContent}
 */
function blank(rules) {
  const variant = loadOld("shelf")?.[rules]?.title ?? capitalised(rules);
  return { rules, variant, toml: null, fen: null, tags: [], tree: newTree(), verdicts: {} };
}

/** @type {(id: string, content: RecordContent, place: { node: string, nearSide: Side }) => void} */
function addRecord(id, content, place) {
  if (findDocument(id)) return;
  makeCurrent(newDocument(content.match ? "game" : "analysis", content, id).keep());
  save(placeKey(id), place);
}

/** @type {(old: OldMatch, rules: string) => void} */
function addMatch({ settings, people, nearSide, plies, shelved, clock, ending }, rules) {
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
  addRecord(`game/first/${rules}`, content, { node: match.head, nearSide });
}

/** @type {(old: OldStudy, rules: string, folder?: string) => void} */
function addStudy({ record, path, nearSide, startScore, previous }, rules, folder = "first") {
  if (previous) addStudy(previous, rules, `before-${folder}`);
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
  addRecord(`analysis/${folder}/${rules}`, content, { node, nearSide });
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
