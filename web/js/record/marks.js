/** The marks that a move can have, which PGN calls numeric annotation glyphs. */

/**
 * A move has at most one mark of each of these groups.
 * @type {Record<"move" | "position", [nag: number, sign: string, meaning: string][]>}
 */
export const MARKS = {
  move: [
    [3, "!!", "Brilliant move"],
    [1, "!", "Good move"],
    [5, "!?", "Interesting move"],
    [6, "?!", "Dubious move"],
    [2, "?", "Mistake"],
    [4, "??", "Blunder"],
  ],
  position: [
    [18, "+−", "The first player is winning"],
    [16, "±", "The first player is better"],
    [14, "+=", "The first player is slightly better"],
    [10, "=", "Equal"],
    [13, "∞", "Unclear"],
    [15, "=+", "The second player is slightly better"],
    [17, "∓", "The second player is better"],
    [19, "−+", "The second player is winning"],
  ],
};

/** Further marks. Of a pair, one is said of each side. @type {[number[], string, string][]} */
export const REMARKS = [
  [[7, 8], "□", "Only move"],
  [[22, 23], "⨀", "Zugzwang"],
  [[32, 33], "⟳", "Development"],
  [[36, 37], "↑", "Initiative"],
  [[40, 41], "→", "Attack"],
  [[44, 45], "=∞", "Compensation"],
  [[132, 133], "⇆", "Counterplay"],
  [[138, 139], "⊕", "Time trouble"],
  [[140], "∆", "With the idea"],
  [[146], "N", "Novelty"],
];

/** @param {number} nag */
export function signOf(nag) {
  const mark = [...MARKS.move, ...MARKS.position].find(([own]) => own === nag);
  return (mark ?? REMARKS.find(([nags]) => nags.includes(nag)))?.[1] ?? `$${nag}`;
}

/** @param {number} nag */
export const judgesMove = (nag) => MARKS.move.some(([own]) => own === nag);

/**
 * `nags` without `nag` if they have it, and otherwise with it in place of the rest of its group.
 * @param {number[]} nags
 * @param {number} nag
 */
export function toggled(nags, nag) {
  if (nags.includes(nag)) return nags.filter((own) => own !== nag);
  const groups = Object.values(MARKS).map((marks) => marks.map(([own]) => own));
  const rivals = groups.find((group) => group.includes(nag)) ?? [];
  return [...nags.filter((own) => !rivals.includes(own)), nag].sort((a, b) => a - b);
}
