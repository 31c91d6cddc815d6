/** Which game the Play tab opens: a new one, one that goes on from a position, or a stored one. */

/** @import { Doc } from "../library/document.js" */
/** @import { RecordContent, RecordDoc } from "../record/records.js" */
/** @import { Game } from "../shelf.js" */
/** @import { Settings, Start } from "./settings.js" */
/** @import { MatchContent } from "./state.js" */

import { go } from "../address.js";
import * as api from "../api.js";
import { newDocument } from "../library/store.js";
import { notice } from "../notices.js";
import { Cursor } from "../record/cursor.js";
import { earlierRulesOffer, lastLegal } from "../record/legality.js";
import { currentRecord, headOf, lineTo, newRecord, stampOf } from "../record/records.js";
import { plyAt, ROOT, trail } from "../record/tree.js";
import { lastSettings } from "./settings.js";
import { newMatch } from "./state.js";

/**
 * A game, and what to say of it for as long as it is provisional.
 * @typedef {{ doc: Doc<MatchContent>, note?: HTMLElement }} Opening
 */

/**
 * A provisional game from the start, which is shuffled if the rules say so.
 * @param {Game} game
 * @param {Settings} settings
 * @param {Start} [start]
 * @param {AbortSignal} [signal]
 */
export async function newGame(game, settings, start = {}, signal) {
  const shuffled = game.rules.shuffles ? await api.shuffle(game.source, start, signal) : null;
  const content = newMatch(newRecord(game, shuffled?.fen), settings);
  content.match.startNumber = shuffled?.number ?? null;
  return newDocument("game", content);
}

/**
 * A provisional game that goes on from a node of `record`, which stays as it is.
 * @type {(game: Game, record: RecordContent, node: string, settings: Settings) => Doc<MatchContent>}
 */
export function gameFrom(game, { fen, tree }, node, settings) {
  const plies = trail(tree, node).map((id) => plyAt(tree, id));
  return newDocument("game", newMatch(newRecord(game, fen), settings, plies));
}

/**
 * @param {Game} game
 * @param {RecordDoc | undefined} named The record that the address names.
 * @param {AbortSignal} signal
 * @returns {Promise<Opening>}
 */
export async function opening(game, named, signal) {
  const doc = named ?? currentRecord("game", game.id);
  if (doc && !doc.content.match) return fromAnalysis(game, doc, signal);
  const resumed =
    doc && (await resume(game, /** @type {Doc<MatchContent>} */ (doc), !named, signal));
  return resumed ?? { doc: await newGame(game, lastSettings(), {}, signal) };
}

/**
 * The position on the board in Analyse, where a move begins a game with the side that makes it.
 * @type {(game: Game, analysis: RecordDoc, signal: AbortSignal) => Promise<Opening>}
 */
async function fromAnalysis(game, analysis, signal) {
  const { content } = analysis;
  const node = await lastLegal(game, content, new Cursor(analysis).node, signal);
  if (!node) return opening(game, undefined, signal);
  const { turn } = await api.position(lineTo(game, content, node), signal);
  const settings = lastSettings();
  if (settings.side !== "both") settings.side = turn;
  const last = currentRecord("game", game.id);
  const back = last && { label: "Back to your game", action: () => go("play", last.id) };
  const note = notice("This position is from your analysis. Move to play on from it.", back);
  return { doc: gameFrom(game, content, node, settings), note };
}

/**
 * A stored game, or as much of it as the rules now allow, in a copy that leaves the rest whole.
 * @param {Game} game
 * @param {Doc<MatchContent>} doc
 * @param {boolean} mayPass The user has not asked for this very game.
 * @param {AbortSignal} signal
 * @returns {Promise<Opening | undefined>}
 */
async function resume(game, doc, mayPass, signal) {
  const { content } = doc;
  const { tree, match, toml } = content;
  const stamp = stampOf(game);
  const isOutdated = toml !== null && toml !== stamp.toml;
  // The result and the shuffled start were those of other rules.
  if (mayPass && isOutdated && (match.outcome || match.startNumber !== null)) return undefined;
  const head = headOf(content);
  const last = await lastLegal(game, content, head, signal);
  if (last === head) {
    if (!toml) doc.write((record) => Object.assign(record, stamp));
    return { doc };
  }
  const offer = earlierRulesOffer(game, doc);
  if (!last) {
    const note = notice("The rules have changed, and forbid the last game's start.", offer);
    return { doc: await newGame(game, match.settings, {}, signal), note };
  }
  // It stops at a person's move, so that the computer does not play on unasked.
  const ids = trail(tree, head);
  let count = ids.indexOf(last) + 1;
  while (count > 0 && !match.people.includes(plyAt(tree, ids[count]).side)) count--;
  const side = match.people.length > 1 ? "both" : match.people[0];
  const { number } = plyAt(tree, ids[count]);
  const copy = gameFrom(game, content, ids[count - 1] ?? ROOT, { ...match.settings, side });
  copy.write((record) => Object.assign(record.match, { origin: null }));
  const text = `The rules have changed, and allow this game only up to move ${number}.`;
  return { doc: copy, note: notice(text, offer) };
}
