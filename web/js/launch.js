/** The game that Rutland was started with, and changes to its file. */

import * as api from "./api.js";
import { isEqual } from "./library/patch.js";
import { duplicate } from "./library/store.js";
import { banner } from "./notices.js";
import { findRules, newRules } from "./shelf.js";
import { explain } from "./words.js";

const POLL_MILLISECONDS = 500;

/** Returns the id of that game, and from then on keeps its document the same as its file. */
export async function followLaunch() {
  let known = "";

  /** Another Rutland may have taken over the port, so the launch itself is read each time. */
  async function look() {
    const { game, file: name, choices } = await api.launch();
    if (!name) return { id: game ?? "chess", hasFile: false };
    const id = game ? `my/${name}/${game}` : `my/${name}`;
    try {
      const source = {
        game,
        file: { name, text: await api.text(await api.launchFile()), choices },
      };
      if (JSON.stringify(source) !== known) {
        await api.rules(source);
        const doc = findRules(id) ?? newRules(source, id);
        const { source: old } = doc.content;
        if (JSON.stringify(old) !== known && !isEqual(old, source)) duplicate(doc);
        doc.keep().edit((content) => Object.assign(content, { source }));
        known = JSON.stringify(source);
        banner("file", null);
      }
    } catch (error) {
      if (!(error instanceof api.Problem)) throw error;
      known = "";
      const place = error.line ? `${name}, line ${error.line}` : name;
      const comfort = findRules(id) ? " The last good version is still in play." : "";
      banner("file", `${place}: ${explain(error)}${comfort}`);
    }
    return { id, hasFile: true };
  }

  async function poll() {
    const { hasFile } = await look();
    if (hasFile) setTimeout(poll, POLL_MILLISECONDS);
  }

  const { id, hasFile } = await look();
  if (hasFile) setTimeout(poll, POLL_MILLISECONDS);
  return id;
}
