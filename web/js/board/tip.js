/** Shows how a piece moves while the mouse, a finger or the keyboard rests on it. */

/** @import { Rules } from "../types.js" */
/** @import { Board } from "./board.js" */

import { pieceEntry } from "../card.js";
import { fill, h, styled } from "../dom.js";

const DELAY_MILLISECONDS = 400;
const GAP = 10;

/**
 * Returns what explains the piece on a spot at once, and says whether there is one.
 * @param {HTMLElement} root Holds elements with a `data-piece`.
 * @param {Board} board
 * @param {Rules} rules
 */
export function explainPieces(root, board, rules) {
  const tip = h("div", { class: "tip box", role: "tooltip", hidden: true });
  root.append(tip);
  let timer = 0;

  function hide() {
    clearTimeout(timer);
    tip.hidden = true;
  }

  /** @param {HTMLElement} spot */
  function show(spot) {
    const symbol = spot.dataset.piece ?? "";
    if (!Object.hasOwn(rules.pieces, symbol)) return false;
    fill(tip, pieceEntry(rules, symbol, board.nearSide));
    tip.hidden = false;
    const { left, top } = besideBoard(root.getBoundingClientRect(), spot, tip);
    styled(tip, { left: `${left}px`, top: `${top}px` });
    return true;
  }

  /** @param {Event} event */
  function rest(event) {
    hide();
    if (event instanceof PointerEvent && (event.pointerType === "touch" || event.buttons)) return;
    const spot = event.target instanceof Element && event.target.closest("[data-piece]");
    if (spot instanceof HTMLElement) timer = setTimeout(() => show(spot), DELAY_MILLISECONDS);
  }

  for (const type of ["pointerover", "focusin"]) root.addEventListener(type, rest);
  for (const type of ["pointerleave", "pointerdown", "focusout"]) root.addEventListener(type, hide);
  return (/** @type {string} */ name) => {
    const spot = root.querySelector(`[data-spot="${CSS.escape(name)}"]`);
    return spot instanceof HTMLElement && show(spot);
  };
}

/**
 * A place for `tip` that covers none of the board, if the window has one.
 * @param {DOMRect} board
 * @param {HTMLElement} spot
 * @param {HTMLElement} tip
 */
function besideBoard(board, spot, { offsetWidth: width, offsetHeight: height }) {
  const level = Math.min(spot.getBoundingClientRect().top, innerHeight - height - GAP);
  if (board.left > width + GAP) return { left: board.left - width - GAP, top: level };
  if (board.right + width + GAP < innerWidth) return { left: board.right + GAP, top: level };
  return { left: board.left, top: Math.min(board.bottom + GAP, innerHeight - height - GAP) };
}
