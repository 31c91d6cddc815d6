/** The rules that are being written, sound or not, and the edits that the page makes to them. */

/** @import { Draft } from "../shelf.js" */
/** @import { Rules } from "../types.js" */

import { go } from "../address.js";
import { toast } from "../notices.js";
import { addRules } from "../shelf.js";

/** @type {(name: string, text: string) => Draft} */
export const draftOf = (name, text) => ({ game: null, file: { name, text, choices: [] } });

/**
 * @param {string} name
 * @param {string} text
 */
export function openAsDraft(name, text) {
  if (!/\.(toml|cvc|ini)$/i.test(name)) {
    return toast(`${name} is neither rules (.toml, .cvc, .ini) nor a game (.pgn).`);
  }
  go("invent", addRules(draftOf(name, text)).id);
}

/**
 * A game of the user's own with the same rules as `rules`.
 * @param {Rules} rules
 */
export function copyOf({ name, title, toml }) {
  if (name.startsWith("my-")) return draftOf(`${name}.toml`, toml);
  const titled = withKey(toml, "title", `My ${title}`);
  return draftOf(`my-${name}.toml`, withKey(titled, "name", `my-${name}`));
}

/** A string of TOML in any of its four forms. */
const STRING = String.raw`"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'[^'\n]*'`;

/**
 * `toml` with the string `value` under `key` of its top table. All else stays as it was typed.
 * @param {string} toml
 * @param {string} key
 * @param {string} value
 */
export function withKey(toml, key, value) {
  const quoted = JSON.stringify(value);
  // Strings and comments are matched too, so that nothing inside one is taken for a key or a header.
  const header = String.raw`^[ \t]*\[[^,\n]*\][ \t]*(?:#.*)?$`;
  const entry = String.raw`^([ \t]*["']?${key}["']?[ \t]*=[ \t]*)(?:${STRING})`;
  const matches = toml.matchAll(new RegExp(`(${header})|${entry}|${STRING}|#.*`, "gim"));
  const found = [...matches].find(([, isHeader, isEntry]) => isHeader || isEntry);
  if (found?.[2]) {
    return (
      toml.slice(0, found.index) + found[2] + quoted + toml.slice(found.index + found[0].length)
    );
  }
  const top = toml.slice(0, found?.index).trimEnd();
  return `${top}\n${key} = ${quoted}\n${found ? `\n${toml.slice(found.index)}` : ""}`;
}
