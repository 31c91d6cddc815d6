/** The editor's menus: what to start from, and which game and options of a file to play. */

/** @import { Contents } from "../types.js" */
/** @import { Draft } from "../shelf.js" */

import { go } from "../address.js";
import * as api from "../api.js";
import { field, h, select } from "../dom.js";
import { homeMade, titleOf } from "../shelf.js";

/** A menu of the user's games and the built-in ones. */
export async function startMenu() {
  const groups = {
    "Your games": homeMade().map((doc) => [doc.id, titleOf(doc)]),
    "Built-in games": (await api.games()).map(({ name, title }) => [name, title]),
  };
  const menu = select([["", "Start from…"]], "", (id) => go("invent", id));
  for (const [label, options] of Object.entries(groups)) {
    const items = options.map(([value, text]) => h("option", { value }, text));
    if (items.length > 0) menu.append(h("optgroup", { label }, ...items));
  }
  menu.ariaLabel = "Start from";
  return menu;
}

/**
 * A menu for the file's games if it has several, and one for each option of the chosen game.
 * @param {Contents} contents
 * @param {Draft} draft
 * @param {(draft: Draft) => unknown} onPick
 */
export function fileMenus(contents, { game, file }, onPick) {
  const picked = new Map(file.choices);
  const options = contents.find(({ name }) => name === game)?.choices ?? [];
  const menus = options.map(({ name, values, selected }) =>
    menuOf(name, values, picked.get(name) ?? selected, (value) =>
      onPick({ game, file: { ...file, choices: [...picked.set(name, value)] } }),
    ),
  );
  if (contents.length < 2) return menus;
  const names = contents.map(({ name }) => name);
  return [menuOf("Game", names, game ?? "", (name) => onPick({ game: name, file })), ...menus];
}

/**
 * @param {string} label
 * @param {string[]} values
 * @param {string} value
 * @param {(value: string) => unknown} onPick
 */
function menuOf(label, values, value, onPick) {
  /** @type {[string, string][]} */
  const options = values.map((own) => [own, own]);
  return field(label, select(options, value, onPick));
}
