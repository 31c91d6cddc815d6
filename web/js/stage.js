/** The three columns of the Play and Analyse tabs. */

/** @import { Game } from "./shelf.js" */

import { go } from "./address.js";
import { rulesCard } from "./card.js";
import { button, h, styled } from "./dom.js";

/**
 * @param {Game} game
 * @param {{ table: { element: HTMLElement }, panel: HTMLElement }} area
 */
export function stage({ id, rules }, { table, panel }) {
  const edit = button("Change these rules", () => go("invent", id), { icon: "edit" });
  const element = h("div", { class: "stage" }, table.element, panel, rulesCard(rules, edit));
  return styled(element, { files: rules.files, ranks: rules.ranks });
}
