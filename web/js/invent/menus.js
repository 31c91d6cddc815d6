/** The menus that say which game of a file to play, and with which options. */

/** @import { Draft } from "../shelf.js" */

import * as api from "../api.js";
import { field, fill, h, select } from "../dom.js";

export class FileMenus {
  element = h("div", { class: "row choices" });
  #onPick;
  /** The place in the file of the game that was last read. */
  #index = 0;
  /** What the menus were made from. They stay while that does, and so does the focus. */
  #offer = "";

  /** @param {(change: (draft: Draft) => Draft) => unknown} onPick */
  constructor(onPick) {
    this.#onPick = onPick;
  }

  /** The file has several games, or options. */
  get hasChoice() {
    return this.element.childElementCount > 0;
  }

  /**
   * Offers the games and options of `draft`, and returns it with those picks that still exist. A game
   * whose name is gone has been renamed, so the one in its place is taken.
   * @param {Draft} draft
   * @param {AbortSignal} signal
   * @returns {Promise<Draft>}
   */
  async settle({ game, file }, signal) {
    const entries = await api.contents({ ...file, choices: [] }, signal);
    const names = entries.map(({ name }) => name);
    const named = game ? names.findIndex((it) => isAlike(it, game)) : 0;
    this.#index = named >= 0 ? named : Math.max(0, Math.min(this.#index, names.length - 1));
    const options = entries[this.#index]?.choices ?? [];
    const choices = file.choices.flatMap(([name, value]) => {
      const option = options.find((own) => isAlike(own.name, name));
      const picked = option?.values.find((own) => isAlike(own, value));
      return option && picked ? [/** @type {[string, string]} */ ([option.name, picked])] : [];
    });
    const picks = new Map(choices);
    this.#show([
      ...(names.length > 1 ? [{ name: "", values: names, selected: names[this.#index] }] : []),
      ...options.map((option) => ({
        ...option,
        selected: picks.get(option.name) ?? option.selected,
      })),
    ]);
    return { game: game && (names[this.#index] ?? null), file: { ...file, choices } };
  }

  /**
   * The line of the section that `draft` has picked, if it is an .ini file.
   * @param {Draft} draft
   */
  lineOf({ game, file }) {
    const isHeader = (/** @type {string} */ line) =>
      game && isAlike(line.match(/^\s*\[([^:\]]*)/)?.[1].trim() ?? "", game);
    return file.text.split("\n").findIndex(isHeader) + 1;
  }

  /** @param {{ name: string, values: string[], selected: string }[]} menus That of games has no name. */
  #show(menus) {
    const offer = JSON.stringify(menus.map(({ name, values }) => [name, values]));
    if (offer !== this.#offer) {
      const fields = menus.map(({ name, values }) => {
        const options = values.map((own) => /** @type {[string, string]} */ ([own, own]));
        return field(
          name || "Game",
          select(options, "", (value) => this.#pick(name, value)),
        );
      });
      fill(this.element, ...fields);
    }
    this.#offer = offer;
    for (const [index, menu] of this.element.querySelectorAll("select").entries()) {
      menu.value = menus[index].selected;
    }
  }

  /** @type {(name: string, value: string) => unknown} */
  #pick(name, value) {
    return this.#onPick(({ game, file }) => {
      if (!name) return { game: value, file };
      return { game, file: { ...file, choices: [...new Map(file.choices).set(name, value)] } };
    });
  }
}

/** @type {(a: string, b: string) => boolean} */
const isAlike = (a, b) => a.toLowerCase() === b.toLowerCase();
