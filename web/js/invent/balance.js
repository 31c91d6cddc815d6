/** The dialog in which the engine plays a game against itself, and reports on it. */

/** @import { Game, Study } from "../types.js" */

import * as api from "../api.js";
import { button, choice, dialog, fill, h } from "../dom.js";
import { download } from "../files.js";
import { complainingIn, complaintLine } from "../notices.js";

/** @type {[seconds: number, label: string][]} */
const LENGTHS = [
  [10, "10 seconds"],
  [120, "2 minutes"],
  [600, "10 minutes"],
];

/** @param {Game} game */
export function studyBalance({ source, rules }) {
  let seconds = 120;
  const closed = new AbortController();
  const complaint = complaintLine();
  const start = async () => {
    const bar = h("progress", { value: 0, "aria-label": "Games played" });
    fill(body, h("p", {}, "The engine is playing itself. Close this to stop it."), bar);
    const study = await api.balance(source, seconds, closed.signal, (share) => {
      bar.value = share;
    });
    const keep = () => download(`${rules.name}-balance.html`, study.html);
    fill(body, ...findings(study), button("Download the report", keep, { icon: "download" }));
  };
  const body = h(
    "div",
    { class: "study" },
    h("p", {}, "Find out by self-play whether this game is fair, and what its pieces are worth."),
    choice("Play for", LENGTHS, seconds, (picked) => {
      seconds = picked;
    }),
    button("Start", () => complainingIn(complaint, start), { class: "primary" }),
  );
  const element = dialog(`The balance of ${rules.title}`, body, complaint);
  element.classList.add("roomy");
  element.addEventListener("close", () => closed.abort());
}

/** @param {Study} study */
function findings({ warnings, sections }) {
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
  return [
    warnings.length > 0 && h("ul", {}, ...warnings.map((text) => h("li", {}, text))),
    ...parts,
  ];
}
