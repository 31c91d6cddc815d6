/** Who plays, how well, and how fast. */

/** @import { Rules } from "../types.js" */

import { Problem } from "../api.js";
import { button, choice, dialog, field, h } from "../dom.js";
import { complainingIn, complaintLine } from "../notices.js";
import { load, save } from "../storage.js";

/**
 * @typedef {object} Settings
 * @property {"white" | "black" | "random" | "both"} side What people play.
 * @property {number} level From 1.
 * @property {string} control See `newClock`.
 */

/**
 * Which of a shuffled game's starts to play: any, if neither is given.
 * @typedef {{ number?: number, seed?: string }} Start
 */

/** The engine's limits at each level. */
export const LEVELS = [
  { skill: -20, milliseconds: 200 },
  { skill: -12, milliseconds: 300 },
  { skill: -4, milliseconds: 400 },
  { skill: 2, milliseconds: 500 },
  { skill: 7, milliseconds: 700 },
  { skill: 12, milliseconds: 1000 },
  { skill: 16, milliseconds: 1500 },
  { skill: 20, milliseconds: 2500 },
];

const CONTROLS = ["1+0", "3+2", "5+3", "10+5", "30+20"];

/** @returns {Settings} */
export const lastSettings = () => load("settings", { side: "white", level: 3, control: "" });

/**
 * @param {Rules} rules
 * @param {(settings: Settings, start: Start) => Promise<unknown>} onStart May refuse the start.
 */
export function askForNewGame(rules, onStart) {
  const { shuffles } = rules;
  const number = h("input", { inputmode: "numeric", placeholder: "Any" });
  const seed = h("input", { placeholder: "Any word", autocapitalize: "off" });
  const fields = [
    field(`Start number, 0 to ${(shuffles ?? 1) - 1}`, number),
    field("Or a seed", seed),
  ];
  const row = shuffles ? h("div", { class: "row" }, ...fields) : null;
  askForSettings("New game", rules, row, (settings) =>
    onStart(settings, startOf(number.value.trim(), seed.value.trim())),
  );
}

/** @type {(number: string, seed: string) => Start} */
function startOf(number, seed) {
  if (number && seed) throw new Problem({ message: "give a start number or a seed, not both" });
  if (!/^\d{0,15}$/.test(number)) throw new Problem({ message: `${number} is not a start number` });
  return { ...(number && { number: Number(number) }), ...(seed && { seed }) };
}

/** @type {(rules: Rules, onStart: (settings: Settings) => unknown) => void} */
export function askHowToPlayOn(rules, onStart) {
  askForSettings("Play from this position", rules, null, onStart);
}

/**
 * @param {string} title
 * @param {Rules} rules
 * @param {HTMLElement | null} more Further fields.
 * @param {(settings: Settings) => unknown} onStart
 */
function askForSettings(title, { sides }, more, onStart) {
  const settings = lastSettings();
  const complaint = complaintLine();
  /**
   * @template {keyof Settings} Key
   * @param {string} legend
   * @param {Key} key
   * @param {[Settings[Key], string][]} options
   */
  const row = (legend, key, options) =>
    choice(legend, options, settings[key], (value) => Object.assign(settings, { [key]: value }));
  const start = async () => {
    save("settings", settings);
    confirm.disabled = true;
    await complainingIn(complaint, async () => {
      await onStart({ ...settings });
      box.close();
    });
    confirm.disabled = false;
  };
  const confirm = button("Start", start, { class: "primary" });
  const box = dialog(
    title,
    row("You play", "side", [
      ["white", sides.white],
      ["black", sides.black],
      ["random", "Either"],
      ["both", "Two players"],
    ]),
    row(
      "Computer's level",
      "level",
      LEVELS.map((_, index) => [index + 1, String(index + 1)]),
    ),
    row(
      "Clock: minutes + seconds a move",
      "control",
      ["", ...CONTROLS].map((control) => [control, control || "None"]),
    ),
    more,
    complaint,
    h("footer", {}, confirm),
  );
}
