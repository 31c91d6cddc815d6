/** The dialog that gives the board another size, with a picture of what becomes of the start. */

/** @import { Game } from "../shelf.js" */
/** @import { Size } from "../types.js" */

import * as api from "../api.js";
import { imageUrl, isWritten } from "../board/images.js";
import { button, dialog, field, h, select } from "../dom.js";
import { complainingIn, complaintLine, Latest } from "../notices.js";

const LONGEST_SIDE = 16;

/**
 * @param {Game} game
 * @param {(size: Size) => Promise<unknown>} onDone May refuse the size by throwing.
 */
export function askForSize({ source, rules }, onDone) {
  const size = { files: rules.files, ranks: rules.ranks };
  const previews = new Latest();
  const picture = h("img", { class: "preview", alt: "The start on the new board" });
  const complaint = complaintLine();
  const preview = () =>
    complainingIn(complaint, async () => {
      const signal = previews.next();
      picture.classList.add("stale");
      const resized = await api.edit(source, { resize: size }, signal);
      picture.src = imageUrl(await api.picture(resized, isWritten(rules), signal));
      picture.classList.remove("stale");
    });
  /** @type {[string, string][]} */
  const lengths = Array.from({ length: LONGEST_SIDE }, (_, at) => [`${at + 1}`, `${at + 1}`]);
  const menu = (/** @type {keyof Size} */ side) =>
    select(lengths, String(size[side]), (length) => {
      size[side] = Number(length);
      return preview();
    });
  const finish = async () => {
    await onDone(size);
    box.close();
  };
  const box = dialog(
    "Board",
    h("div", { class: "row" }, field("Files", menu("files")), field("Ranks", menu("ranks"))),
    picture,
    h("p", { class: "quiet" }, "The pieces, castlings and zones follow. Set up fills the gaps."),
    complaint,
    h(
      "footer",
      {},
      button("Done", () => complainingIn(complaint, finish), { class: "primary" }),
    ),
  );
  return preview();
}
