/** The dialog for a move's comments and marks. It saves as the user types. */

/** @import { RecordDoc } from "../record/records.js" */
/** @import { TreeNode } from "../record/tree.js" */

import { button, dialog, field, h } from "../dom.js";
import { numbered } from "../record/list.js";
import { MARKS, REMARKS, signOf, toggled } from "../record/marks.js";

/**
 * @param {RecordDoc} doc
 * @param {string} id
 */
export function annotate(doc, id) {
  const closed = new AbortController();
  const { ply, preface, parent, nags = [] } = doc.content.tree[id];
  /** @type {(change: (node: TreeNode) => unknown, group?: string) => void} */
  const edit = (change, group) => doc.edit(({ tree }) => tree[id] && change(tree[id]), group);

  /** @type {(label: string, key: "comment" | "preface", rows: number) => HTMLElement} */
  function text(label, key, rows) {
    const area = h("textarea", { rows }, doc.content.tree[id][key]);
    area.addEventListener("input", () =>
      edit((node) => Object.assign(node, { [key]: area.value.trim() || undefined }), id + key),
    );
    doc.watch(closed.signal, (cause) => {
      const stored = doc.content.tree[id]?.[key] ?? "";
      if (cause === "elsewhere" && stored !== area.value.trim()) area.value = stored;
    });
    return field(label, area);
  }

  /** @param {[nag: number, sign: string, meaning: string]} mark */
  function toggle([nag, sign, meaning]) {
    const control = button(sign, () =>
      edit((node) => Object.assign(node, { nags: toggled(node.nags ?? [], nag) })),
    );
    const show = () => {
      control.ariaPressed = String(doc.content.tree[id]?.nags?.includes(nag) ?? false);
    };
    control.title = control.ariaLabel = meaning;
    doc.watch(closed.signal, show);
    show();
    return control;
  }

  const beginsVariation = parent !== null && doc.content.tree[parent].children[0] !== id;
  const comment = text("Comment", "comment", 4);
  const rows = ply ? markRows(ply.side, nags) : [];
  const box = dialog(
    ply ? `Notes on ${numbered(ply)}` : "Notes on the start",
    comment,
    (preface || beginsVariation) && text("Before the move", "preface", 2),
    ...rows.map((marks) => h("div", { class: "marks" }, ...marks.map(toggle))),
    h(
      "footer",
      {},
      button("Done", () => box.close(), { class: "primary" }),
    ),
  );
  box.addEventListener("close", () => closed.abort());
  comment.querySelector("textarea")?.focus();
}

/**
 * The marks on offer for a move by `side`, with any others that it has.
 * @param {string} side
 * @param {number[]} nags
 */
function markRows(side, nags) {
  /** @type {typeof MARKS.move} */
  const remarks = REMARKS.map(([pair, sign, meaning]) => {
    const usual = side === "black" ? pair[pair.length - 1] : pair[0];
    return [pair.find((nag) => nags.includes(nag)) ?? usual, sign, meaning];
  });
  const rows = [MARKS.move, MARKS.position, remarks];
  const others = nags.filter((nag) => !rows.flat().some(([own]) => own === nag));
  for (const nag of others) remarks.push([nag, signOf(nag), `Mark ${nag}`]);
  return rows;
}
