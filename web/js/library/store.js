/** All documents by id. A tab has one `Doc` for each, which holds that tab's history of it. */

/** @import { Kind, Stored } from "./document.js" */

import { abandon, keys, load, remove, watchAll } from "../storage.js";
import { Doc, KEY_PREFIX } from "./document.js";

/** No built-in game has a slash in its name, so an address can hold either. */
export const ID_PREFIXES = { rules: "my/", game: "game/", analysis: "analysis/" };

/** @type {Map<string, Doc<any>>} */
const known = new Map();

/** @param {number} length */
export function randomName(length) {
  const bytes = crypto.getRandomValues(new Uint8Array(length));
  return Array.from(bytes, (byte) => (byte % 32).toString(32)).join("");
}

/** @param {Kind} kind */
const newId = (kind) => ID_PREFIXES[kind] + randomName(10);

/**
 * Where in a document a tab was looking, which is no part of the document.
 * @param {string} id
 */
export const placeKey = (id) => `place/${id}`;

/**
 * @param {string} id
 * @returns {Doc<any> | undefined}
 */
export function findDocument(id) {
  /** @type {Stored<unknown> | null} */
  const stored = known.has(id) ? null : load(KEY_PREFIX + id, null);
  return stored ? adopt(stored, id) : known.get(id);
}

/**
 * A provisional document, unless storage has `id`.
 * @template Content
 * @param {Stored<Content>} stored
 */
export function adopt(stored, id = newId(stored.kind)) {
  const doc = new Doc(id, stored);
  known.set(id, doc);
  return doc;
}

/**
 * A provisional document.
 * @template Content
 * @param {Kind} kind
 * @param {Content} content
 * @param {string} [id]
 */
export function newDocument(kind, content, id) {
  return adopt({ kind, name: null, changed: Date.now(), isDeleted: false, content }, id);
}

/**
 * A copy in the library.
 * @template Content
 * @param {Doc<Content>} doc
 */
export function duplicate(doc, name = doc.stored.name) {
  return adopt({ ...doc.stored, name, changed: Date.now() }).keep();
}

/** The library, with what is deleted but can be brought back, the latest first. */
export function documents() {
  return keys()
    .filter((key) => key.startsWith(KEY_PREFIX))
    .flatMap((key) => findDocument(key.slice(KEY_PREFIX.length)) ?? [])
    .sort((a, b) => b.stored.changed - a.stored.changed);
}

/**
 * Removes a document for good, with all that is stored about it under a key `subject/id`.
 * @param {Doc<any>} doc
 */
export function purge({ id }) {
  known.delete(id);
  for (const key of keys()) if (key.slice(key.indexOf("/") + 1) === id) remove(key);
}

watchAll((key) => {
  const doc = key.startsWith(KEY_PREFIX) && known.get(key.slice(KEY_PREFIX.length));
  if (!doc) return;
  // Changes that found no room were never seen by the other tab, so they become a copy.
  if (abandon(key)) duplicate(doc);
  doc.refresh();
});

// A page that the Back button revives has heard nothing while it was away.
window.addEventListener("pageshow", ({ persisted }) => {
  if (persisted) for (const doc of known.values()) doc.refresh();
});
