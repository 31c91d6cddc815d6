/** The buttons and keys that undo and redo a document's edits. */

/** @import { Doc } from "./document.js" */

import { iconButton } from "../dom.js";
import { toast } from "../notices.js";

/** Where the browser's own undo applies. A text area with `data-undo` shows the document itself. */
const TYPING = "dialog, input:not([type=checkbox]), textarea:not([data-undo])";

/**
 * @param {Doc<any>} doc
 * @param {AbortSignal} signal
 */
export function undoButtons(doc, signal) {
  const refuse = () => toast("That part has been changed again since, so it stays as it is.");
  const undo = iconButton("undo", "Undo", () => doc.undo() || refuse());
  const redo = iconButton("redo", "Redo", () => doc.redo() || refuse());
  const show = () => {
    undo.disabled = !doc.canUndo;
    redo.disabled = !doc.canRedo;
  };
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const { target, key, ctrlKey, metaKey, shiftKey, altKey } = event;
    const control = { z: shiftKey ? redo : undo, y: redo }[key?.toLowerCase()];
    if (!control || !(ctrlKey || metaKey) || altKey) return;
    if (target instanceof Element && target.closest(TYPING)) return;
    event.preventDefault();
    control.click();
  };
  window.addEventListener("keydown", onKey, { signal });
  doc.watch(signal, show);
  show();
  return [undo, redo];
}
