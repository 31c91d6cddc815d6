/** Rules files that the user brings. */

/** @import { Draft } from "../shelf.js" */

import { go } from "../address.js";
import { toast } from "../notices.js";
import { addRules } from "../shelf.js";

/** @param {Draft} draft */
export const isToml = ({ file }) => /\.toml$/i.test(file.name);

/**
 * @param {string} name
 * @param {string} text
 */
export function openAsDraft(name, text) {
  if (!/\.(toml|cvc|ini)$/i.test(name)) {
    return toast(`${name} is neither rules (.toml, .cvc, .ini) nor a game (.pgn).`);
  }
  go("invent", addRules({ game: null, file: { name, text, choices: [] } }).id);
}
