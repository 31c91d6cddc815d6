/** The Invent tab: rules text beside a game that is played by its last sound version. */

/** @import { Complaint, Game } from "../types.js" */
/** @import { Draft, RulesDoc } from "../shelf.js" */

import { showing } from "../address.js";
import * as api from "../api.js";
import { rulesCard } from "../card.js";
import { button, fill, h, styled } from "../dom.js";
import { download, pickFile } from "../files.js";
import { undoButtons } from "../library/undo.js";
import { Latest } from "../notices.js";
import { PlayArea } from "../play/view.js";
import { editPosition } from "../setup.js";
import { findRules, newRules, openGame } from "../shelf.js";
import { explain } from "../words.js";
import { studyBalance } from "./balance.js";
import { buildPiece } from "./builder.js";
import * as drafts from "./draft.js";
import { Editor } from "./editor.js";
import { fileMenus, startMenu } from "./menus.js";

/** The pause in typing after which the rules are read. */
const PAUSE_MILLISECONDS = 200;

/**
 * @param {string} id A document, or a built-in game to copy.
 * @param {AbortSignal} signal
 */
export async function inventView(id, signal) {
  const doc = findRules(id) ?? newRules(drafts.copyOf((await openGame(id, signal)).rules));
  const workshop = new Workshop(doc, signal);
  await workshop.start();
  return workshop.element;
}

class Workshop {
  #doc;
  /** The last sound version. @type {Game | undefined} */
  #game;
  #readings;
  #plays;
  #editor = new Editor((text) => this.#type(text));
  #title = h("h1", {}, "Invent");
  #starts = h("div", { class: "starts" });
  #choices = h("div", { class: "row choices" });
  #verdict = h("div", { class: "verdict", role: "status" });
  #trial = h("div", { class: "trial" });
  /** They wait until the text is sound. */
  #tools = [
    button("New piece", () => this.#addPiece(), { icon: "plus" }),
    button("Set up", () => this.#setUp(), { icon: "edit" }),
    button("Balance", () => this.#game && studyBalance(this.#game), { icon: "chart" }),
  ];

  /**
   * @param {RulesDoc} doc
   * @param {AbortSignal} signal
   */
  constructor(doc, signal) {
    this.#doc = doc;
    this.#readings = new Latest(signal);
    this.#plays = new Latest(signal);
    const open = () => pickFile(".toml,.cvc,.ini", drafts.openAsDraft);
    const keep = () => download(this.#draft.file.name, this.#draft.file.text);
    const files = [
      button("Open", open, { icon: "upload" }),
      button("Download", keep, { icon: "download" }),
    ];
    const desk = h(
      "section",
      { class: "desk box", "aria-label": "Rules editor" },
      h("header", {}, this.#title, ...undoButtons(doc, signal), this.#starts),
      h("div", { class: "actions" }, ...this.#tools, ...files),
      this.#choices,
      this.#editor.element,
      this.#verdict,
    );
    this.element = h("div", { class: "workshop" }, desk, this.#trial);
    doc.watch(signal, (cause) => {
      if (doc.isKept) showing(doc.id);
      return ["history", "elsewhere"].includes(cause) && this.#show();
    });
  }

  get #draft() {
    return this.#doc.content.source;
  }

  async start() {
    await this.#show();
    if (!this.#game && this.#doc.content.sound) await this.#play(await openGame(this.#doc.id));
    fill(this.#starts, await startMenu());
  }

  /** @param {Draft} source */
  #replace(source) {
    this.#doc.edit((content) => Object.assign(content, { source }));
    return this.#show();
  }

  /** @param {string} text */
  #type(text) {
    this.#doc.edit(({ source }) => {
      source.file = { ...source.file, text };
    }, "typing");
    for (const tool of this.#tools) tool.disabled = true;
    const signal = this.#readings.next();
    setTimeout(() => this.#read(signal), PAUSE_MILLISECONDS);
  }

  #show() {
    this.#title.textContent = this.#draft.file.name;
    this.#editor.show(this.#draft.file.text);
    return this.#read(this.#readings.next());
  }

  /** @param {AbortSignal} signal */
  async #read(signal) {
    try {
      const source = await this.#settleChoices(signal);
      const game = { id: this.#doc.id, source, rules: await api.rules(source, signal) };
      this.#doc.write((it) => Object.assign(it, { sound: source, title: game.rules.title }));
      await this.#play(game);
      signal.throwIfAborted();
      this.#judge(await api.check(source, signal), "warning");
    } catch (error) {
      if (!(error instanceof api.Problem)) throw error;
      this.#judge([error], "error");
    }
  }

  /**
   * Offers the file's games and options, and returns the draft with those picks that still exist.
   * @param {AbortSignal} signal
   * @returns {Promise<Draft>}
   */
  async #settleChoices(signal) {
    const { game, file } = this.#draft;
    const contents = await api.contents({ ...file, choices: [] }, signal);
    const entry = contents.find(({ name }) => name === game) ?? contents[0];
    const choices = file.choices.filter(([name, value]) =>
      entry?.choices.some((own) => own.name === name && own.values.includes(value)),
    );
    const draft = { game: entry?.name ?? null, file: { ...file, choices } };
    fill(this.#choices, ...fileMenus(contents, draft, (picked) => this.#pick(picked)));
    return draft;
  }

  /** @param {Draft} draft */
  #pick({ game, file: { choices } }) {
    return this.#replace({ game, file: { ...this.#draft.file, choices } });
  }

  /** @param {Game} game */
  async #play(game) {
    const { table, panel } = await PlayArea.open(game, this.#plays.next());
    this.#game = game;
    styled(this.#trial, { files: game.rules.files, ranks: game.rules.ranks });
    fill(this.#trial, table.element, panel, rulesCard(game.rules));
  }

  /**
   * @param {Complaint[]} complaints
   * @param {"error" | "warning"} severity
   */
  #judge(complaints, severity) {
    const isSound = severity === "warning";
    const notes = complaints.map((complaint) => {
      const { line } = complaint;
      const jump = line ? button(`Line ${line}`, () => this.#editor.reveal(line)) : null;
      return h("p", {}, jump, explain(complaint));
    });
    const comfort = this.#game && "The board keeps the last sound version.";
    const summary = isSound ? "These rules are sound, and on the board." : comfort;
    this.#editor.mark(complaints, severity);
    this.#verdict.classList.toggle("wrong", !isSound);
    fill(this.#verdict, ...notes, h("p", { class: "quiet" }, summary));
    for (const tool of this.#tools) tool.disabled = !isSound;
  }

  /**
   * Edits the text, unless that makes it unsound. Another format is turned into TOML first.
   * @param {Game} game
   * @param {(toml: string) => string} edit
   */
  async #rewrite({ rules }, edit) {
    const { name, text } = this.#draft.file;
    const draft = /\.toml$/i.test(name)
      ? drafts.draftOf(name, edit(text))
      : drafts.draftOf(`${rules.name}.toml`, edit(rules.toml));
    await api.rules(draft);
    await this.#replace(draft);
  }

  #addPiece() {
    const game = this.#game;
    if (!game) return;
    buildPiece(game.rules, async (piece) => {
      await this.#rewrite(game, (toml) => `${toml.trimEnd()}\n\n${piece}`);
      await this.#setUp();
    });
  }

  #setUp() {
    const game = this.#game;
    if (!game) return;
    return editPosition(game, "Set up the start", undefined, (fen) =>
      this.#rewrite(game, (toml) => drafts.withKey(toml, "start", fen)),
    );
  }
}
