/** The dialog in which the engine plays a game against itself, and reports on it. */

/** @import { Game } from "../shelf.js" */
/** @import { Study } from "../types.js" */

import * as api from "../api.js";
import { button, choice, dialog, fill, h } from "../dom.js";
import { download } from "../files.js";
import { toast } from "../notices.js";
import { load, save } from "../storage.js";

/** @type {[seconds: number, label: string][]} */
const LENGTHS = [
  [10, "10 seconds"],
  [120, "2 minutes"],
  [600, "10 minutes"],
];

/** @typedef {Study & { toml: string }} Report The last study of a game, with the rules as they were. */

/** @param {string} id */
const reportKey = (id) => `balance/${id}`;

/**
 * The study under way, which goes on while its dialog is closed. It takes every core, so there is one.
 * @type {{ title: string, bar: HTMLElement, stopper: AbortController } | undefined}
 */
let running;

/** Redraws the dialog, while it is open. @type {(() => void) | undefined} */
let redraw;

/** @param {Game} game */
export function studyBalance(game) {
  const body = h("div", { class: "study" });
  const box = dialog(`The balance of ${game.rules.title}`, body);
  box.classList.add("roomy");
  box.addEventListener("close", () => {
    redraw = undefined;
  });
  redraw = () => fill(body, ...(running ? progress(running) : [...findings(game), ...offer(game)]));
  redraw();
}

/**
 * @param {Game} game
 * @param {number} seconds
 */
async function run(game, seconds) {
  const { id, source, rules } = game;
  const bar = h("progress", { value: 0, "aria-label": "Games played" });
  const stopper = new AbortController();
  running = { title: rules.title, bar, stopper };
  redraw?.();
  try {
    const study = await api.balance(source, seconds, stopper.signal, (share) => {
      bar.value = share;
    });
    save(reportKey(id), { ...study, toml: rules.toml });
    const show = { label: "Show", action: () => studyBalance(game) };
    if (!redraw) toast(`The balance of ${rules.title} has been studied.`, show);
  } finally {
    running = undefined;
    redraw?.();
  }
}

/** @param {NonNullable<typeof running>} study */
function progress({ title, bar, stopper }) {
  return [
    h("p", {}, `The engine is playing ${title} against itself. It goes on if you close this.`),
    bar,
    button("Stop", () => stopper.abort()),
  ];
}

/** @param {Game} game */
function offer(game) {
  let seconds = 120;
  return [
    h("p", {}, "Find out by self-play whether this game is fair, and what its pieces are worth."),
    choice("Play for", LENGTHS, seconds, (picked) => {
      seconds = picked;
    }),
    button("Start", () => run(game, seconds), { class: "primary" }),
  ];
}

/** @param {Game} game */
function findings({ id, rules }) {
  /** @type {Report | null} */
  const report = load(reportKey(id), null);
  if (!report) return [];
  const { warnings, sections, html, toml } = /** @type {Report} */ (report);
  const parser = new DOMParser();
  const parts = sections.map(({ heading, note, chart }) =>
    h(
      "section",
      {},
      h("h3", {}, heading),
      h("p", { class: "quiet" }, note),
      parser.parseFromString(chart, "image/svg+xml").documentElement,
    ),
  );
  const keep = () => download(`${rules.name}-balance.html`, html);
  const remarks =
    toml === rules.toml ? warnings : ["The rules have changed since this study.", ...warnings];
  return [
    remarks.length > 0 && h("ul", {}, ...remarks.map((text) => h("li", {}, text))),
    ...parts,
    button("Download the report", keep, { icon: "download" }),
  ];
}
