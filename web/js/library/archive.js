/** The whole library as one file, out and in. */

/** @import { Stored } from "./document.js" */

import { Problem } from "../api.js";
import { download } from "../files.js";
import { toast } from "../notices.js";
import { counted } from "../words.js";
import { isEqual } from "./patch.js";
import { isWellFormed } from "./schema.js";
import { adopt, documents, findDocument } from "./store.js";

const FORMAT = "rutland-library";
const VERSION = 1;

/** It includes what the browser had no room to store. */
export function exportLibrary() {
  const all = documents().map(({ id, stored }) => ({ id, ...stored }));
  const text = JSON.stringify({ format: FORMAT, version: VERSION, documents: all });
  download("rutland-library.json", `${text}\n`);
}

/**
 * Adds the documents of an export. None replaces another: one that differs from the document with
 * its id becomes a second, and one that is here already is left out.
 * @param {string} text
 */
export function importLibrary(text) {
  const all = read(text);
  const present = documents();
  /** The ids that rules have here. @type {Map<string, string>} */
  const ids = new Map();
  let added = 0;
  const rulesFirst = all.toSorted(
    (a, b) => Number(b.kind === "rules") - Number(a.kind === "rules"),
  );
  for (const { id, kind, name, changed, isDeleted, content } of rulesFirst) {
    if (kind !== "rules") content.rules = ids.get(content.rules) ?? content.rules;
    const isTaken = findDocument(id)?.isKept;
    const twins = present.filter(({ stored }) => isTaken && isEqual(stored.content, content));
    const twin = twins.find((it) => it.id === id) ?? twins[0];
    const stored = { kind, name, changed, isDeleted, content };
    const doc = twin ?? adopt(stored, isTaken ? undefined : id);
    if (!twin || (!twin.isListed && !isDeleted)) {
      doc.label({ isDeleted });
      added++;
    }
    ids.set(id, doc.id);
  }
  const rest = added < all.length ? ` The library had the other ${all.length - added}.` : "";
  toast(`Added ${counted(added, "document")}.${rest}`);
}

/**
 * @param {string} text
 * @returns {(Stored<any> & { id: string })[]}
 */
function read(text) {
  let archive;
  try {
    archive = JSON.parse(text);
  } catch {
    throw new Problem({ message: "this file is cut short, or is no library of Rutland's" });
  }
  if (archive?.format !== FORMAT || !Array.isArray(archive.documents)) {
    throw new Problem({ message: "this file is no library of Rutland's" });
  }
  if (archive.version !== VERSION) {
    const message = `this library has version ${archive.version}, and this Rutland reads version ${VERSION}`;
    throw new Problem({ message, help: "Import it with a newer Rutland." });
  }
  const broken = archive.documents.findIndex((/** @type {unknown} */ it) => !isWellFormed(it));
  if (broken >= 0) {
    throw new Problem({
      message: `document ${broken + 1} of this library is damaged`,
      help: "Nothing was imported.",
    });
  }
  return archive.documents;
}
