/** The buttons and keys that step through a game, and the box to type a move. */

import { fill, h, iconButton } from "../dom.js";
import { complainingIn, complaintLine } from "../notices.js";

/** Where the keys have a use of their own. */
const BUSY = "input:not([type=checkbox]), textarea, select, dialog";

/**
 * Buttons that step through a game, and their keys for as long as `signal` lasts.
 * @param {Record<"first" | "back" | "forward" | "last" | "flip", () => unknown>} actions
 * @param {(HTMLElement | null)[]} tools Further buttons for the board.
 * @param {AbortSignal} signal
 */
export function stepper(actions, tools, signal) {
  /** @type {[keyof typeof actions, label: string, key: string][]} */
  const controls = [
    ["flip", "Flip board", "f"],
    ["first", "First move", "Home"],
    ["back", "Previous move", "ArrowLeft"],
    ["forward", "Next move", "ArrowRight"],
    ["last", "Last move", "End"],
  ];
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const { target, key, ctrlKey, metaKey, altKey, defaultPrevented } = event;
    const isBusy = target instanceof Element && target.closest(BUSY);
    const control = controls.find((own) => own[2] === key);
    if (!control || isBusy || ctrlKey || metaKey || altKey || defaultPrevented) return;
    event.preventDefault();
    actions[control[0]]();
  };
  window.addEventListener("keydown", onKey, { signal });
  const buttons = controls.map(([name, label]) => iconButton(name, label, actions[name]));
  return h("div", { class: "stepper" }, ...tools, ...buttons);
}

/** @param {(text: string) => Promise<unknown>} play */
export function moveBox(play) {
  const complaint = complaintLine();
  const input = h("input", {
    placeholder: "Type a move",
    "aria-label": "Type a move",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const text = input.value.trim();
    if (!text) return;
    return complainingIn(complaint, async () => {
      await play(text);
      if (input.value.trim() === text) input.value = "";
    });
  };
  return h(
    "form",
    { class: "move-box", onsubmit, oninput: () => fill(complaint) },
    input,
    complaint,
  );
}
