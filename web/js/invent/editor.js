/** A text area over a coloured copy of its text, which carries line numbers and complaints. */

/** @import { Complaint } from "../types.js" */

import { h } from "../dom.js";
import { explain } from "../words.js";

/** Good enough for all three formats: a comment, a string, a section's header, a key. */
const TOKENS = /((?:#|\/\/).*)|("(?:\\.|[^"\\])*"|'[^']*')|(^\s*\[[^,=]*\])|([\w.+-]+(?=\s*=))/g;
const TOKEN_CLASSES = ["remark", "string", "header", "key"];

/** @param {string} text */
function coloured(text) {
  const line = h("div", { class: "line" });
  let done = 0;
  for (const match of text.matchAll(TOKENS)) {
    const look = TOKEN_CLASSES[match.slice(1).findIndex(Boolean)];
    line.append(text.slice(done, match.index), h("span", { class: look }, match[0]));
    done = match.index + match[0].length;
  }
  line.append(text.slice(done));
  return line;
}

export class Editor {
  #copy = h("div", { class: "copy", "aria-hidden": "true" });
  #area = h("textarea", {
    "aria-label": "Rules text",
    "data-undo": true,
    spellcheck: "false",
    autocapitalize: "off",
  });
  /** The text of each line of the copy. @type {string[]} */
  #lines = [];
  element = h("div", { class: "editor code" }, h("div", {}, this.#copy, this.#area));

  /** @param {(text: string) => unknown} onInput */
  constructor(onInput) {
    this.#area.addEventListener("input", () => {
      this.#paint();
      onInput(this.#area.value);
    });
  }

  /**
   * Leaves the caret at the end of what has changed, as an editor's own undo does.
   * @param {string} text
   */
  show(text) {
    const old = this.#area.value;
    if (text === old) return this.#paint();
    let kept = 0;
    while (kept < Math.min(old.length, text.length) && old.at(-1 - kept) === text.at(-1 - kept))
      kept++;
    const caret = old ? text.length - kept : 0;
    this.#area.value = text;
    this.#area.setSelectionRange(caret, caret);
    this.#paint();
    if (old) this.scrollTo(text.slice(0, caret).split("\n").length);
  }

  /** Redraws only the lines that changed, since an .ini file can have thousands. */
  #paint() {
    const [old, lines] = [this.#lines, this.#area.value.split("\n")];
    const shorter = Math.min(old.length, lines.length);
    let [head, tail] = [0, 0];
    while (head < shorter && old[head] === lines[head]) head++;
    while (head + tail < shorter && old.at(-1 - tail) === lines.at(-1 - tail)) tail++;
    const rows = [...this.#copy.children];
    for (const row of rows.slice(head, old.length - tail)) row.remove();
    for (const text of lines.slice(head, lines.length - tail)) {
      this.#copy.insertBefore(coloured(text), rows[old.length - tail] ?? null);
    }
    this.#lines = lines;
  }

  /**
   * Marks the lines of `complaints`, and no others.
   * @param {Complaint[]} complaints
   * @param {"error" | "warning"} severity
   */
  mark(complaints, severity) {
    for (const note of this.#copy.querySelectorAll(".note")) note.remove();
    for (const complaint of complaints) {
      const note = h("span", { class: `note ${severity}` }, explain(complaint));
      if (complaint.line) this.#copy.children[complaint.line - 1]?.append(note);
    }
    this.#area.ariaInvalid = String(severity === "error");
  }

  /** @param {number} line Counted from 1. */
  reveal(line) {
    const start = this.#lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    this.#area.setSelectionRange(start, start);
    this.#area.focus({ preventScroll: true });
    this.scrollTo(line);
  }

  /**
   * Scrolls the editor, and not the page, unless `line` is in sight.
   * @param {number} line Counted from 1.
   */
  scrollTo(line) {
    const frame = this.element.getBoundingClientRect();
    const row = this.#copy.children[line - 1]?.getBoundingClientRect();
    if (row && (row.top < frame.top || row.bottom > frame.bottom)) {
      this.element.scrollTop += row.top - frame.top - frame.height / 3;
    }
  }
}
