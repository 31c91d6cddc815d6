/**
 * One thing that a user has made. Each change is applied to the latest stored version and saved at
 * once, so two tabs on one document add to each other's work.
 */

/** @import { Patch } from "./patch.js" */

import { load, save } from "../storage.js";
import { difference, inverse, isEqual, patched } from "./patch.js";

/**
 * @typedef {"rules" | "game" | "analysis"} Kind
 * @typedef {"edit" | "write" | "history" | "elsewhere"} Cause
 */

/**
 * A document as it is stored and exported.
 * @template Content
 * @typedef {object} Stored
 * @property {Kind} kind
 * @property {string | null} name Given by the user.
 * @property {number} changed In milliseconds since 1970.
 * @property {boolean} isDeleted It can still be brought back.
 * @property {Content} content
 */

export const KEY_PREFIX = "document/";

/** Edits of one group that follow each other this closely are undone together. */
const GROUP_MILLISECONDS = 1000;
const MOST_UNDO_STEPS = 500;

/** @template Content */
export class Doc {
  /** A document is provisional, and not in the library, until it is edited or kept. */
  isKept = false;
  #stored;
  #events = new EventTarget();
  /** This tab's edits. @type {Patch[]} */
  #past = [];
  /** @type {Patch[]} */
  #future = [];
  /** @type {{ group: string, time: number } | undefined} */
  #lastEdit;

  /**
   * @param {string} id
   * @param {Stored<Content>} stored Unless storage has a version.
   */
  constructor(id, stored) {
    this.id = id;
    this.#stored = stored;
    this.#catchUp();
  }

  /** @returns {Readonly<Stored<Content>>} */
  get stored() {
    return this.#stored;
  }

  /** Each change replaces it, so a view can tell by identity whether it is up to date. */
  get content() {
    return this.#stored.content;
  }

  /** It is in the library, and not among the deleted. */
  get isListed() {
    return this.isKept && !this.#stored.isDeleted;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /**
   * @param {AbortSignal} signal
   * @param {(cause: Cause) => unknown} listener Is called after each change.
   */
  watch(signal, listener) {
    const onChange = (/** @type {Event} */ event) =>
      listener(/** @type {CustomEvent<Cause>} */ (event).detail);
    this.#events.addEventListener("change", onChange, { signal });
  }

  /**
   * Makes a change that can be undone.
   * @param {(content: Content) => unknown} change
   * @param {string} [group] Joins quick edits, such as keystrokes, into one.
   */
  edit(change, group) {
    const content = this.#changed(change);
    if (!content) return;
    const last = this.#lastEdit;
    const goesOn = last && last.group === group && Date.now() - last.time < GROUP_MILLISECONDS;
    const start = goesOn && patched(this.content, inverse(this.#past[this.#past.length - 1]));
    if (start) this.#past.pop();
    const patch = difference(start || this.content, content);
    if (patch.length > 0) this.#past = [...this.#past.slice(1 - MOST_UNDO_STEPS), patch];
    this.#future = [];
    this.#lastEdit = group && patch.length > 0 ? { group, time: Date.now() } : undefined;
    this.isKept = true;
    this.#commit({ content, changed: Date.now(), isDeleted: false }, "edit");
  }

  /**
   * Makes a change that undo leaves alone. A provisional document stays so.
   * @param {(content: Content) => unknown} change
   */
  write(change) {
    const content = this.#changed(change);
    if (content) this.#commit({ content, changed: Date.now() }, "write");
  }

  /** Puts the document in the library, or back in it. */
  keep() {
    if (!this.isListed) this.label({ isDeleted: false });
    return this;
  }

  /** @param {{ name?: string | null, isDeleted?: boolean }} labels */
  label(labels) {
    this.#catchUp();
    this.isKept = true;
    this.#commit(labels, "write");
  }

  /** Says whether it could: what has been changed again since, in any tab, is left as it is. */
  undo() {
    return this.#travel(this.#past, this.#future);
  }

  redo() {
    return this.#travel(this.#future, this.#past);
  }

  /** Takes up what another tab has stored. */
  refresh() {
    this.#catchUp();
    this.#announce("elsewhere");
  }

  /** @type {(from: Patch[], to: Patch[]) => boolean} */
  #travel(from, to) {
    this.#catchUp();
    this.#lastEdit = undefined;
    const patch = inverse(from.pop() ?? []);
    const content = patch.length > 0 && patched(this.content, patch);
    if (content) to.push(patch);
    this.#commit(content ? { content, changed: Date.now() } : {}, "history");
    return Boolean(content);
  }

  /**
   * The latest content after `change`, unless that changes nothing.
   * @param {(content: Content) => unknown} change
   */
  #changed(change) {
    this.#catchUp();
    const content = structuredClone(this.content);
    change(content);
    return isEqual(content, this.content) ? undefined : content;
  }

  /** A document that has been removed elsewhere lives on here, as a provisional one. */
  #catchUp() {
    /** @type {Stored<Content> | null} */
    const latest = load(KEY_PREFIX + this.id, null);
    this.isKept = latest !== null;
    if (latest && JSON.stringify(latest) !== JSON.stringify(this.#stored)) this.#stored = latest;
  }

  /**
   * @param {Partial<Stored<Content>>} fields
   * @param {Cause} cause
   */
  #commit(fields, cause) {
    this.#stored = { ...this.#stored, ...fields };
    if (this.isKept) save(KEY_PREFIX + this.id, this.#stored);
    this.#announce(cause);
  }

  /** @param {Cause} cause */
  #announce(cause) {
    this.#events.dispatchEvent(new CustomEvent("change", { detail: cause }));
  }
}
