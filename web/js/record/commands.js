/** What comments hold for programs to read: Lichess's arrows, circles and evaluations. */

/** @import { Shape } from "../board/shapes.js" */
/** @import { Score } from "../types.js" */
/** @import { Notes } from "./tree.js" */

const COMMAND = /\[%(\w+)\s+([^\]]*)\]/g;
const SHAPE = /^([GRBY])([a-z]\d+)([a-z]\d+)?$/;

/**
 * The words and the commands of a comment in PGN.
 * @param {string} text
 * @returns {Notes}
 */
export function splitComment(text) {
  /** @type {[string, string][]} */
  const commands = [...text.matchAll(COMMAND)].map(([, name, value]) => [name, value.trim()]);
  const comment = text.replace(COMMAND, "").trim();
  return { ...(comment && { comment }), ...(commands.length > 0 && { commands }) };
}

/** @param {Notes} notes */
export function joinComment({ comment = "", commands = [] }) {
  return [comment, ...commands.map(([name, value]) => `[%${name} ${value}]`)].join(" ").trim();
}

/** @param {[string, string]} command */
const isDrawing = ([name]) => name === "csl" || name === "cal";

/**
 * @param {Notes} notes
 * @returns {Shape[]}
 */
export function shapesOf({ commands = [] }) {
  const items = commands.filter(isDrawing).flatMap(([, value]) => value.split(/[\s,]+/));
  return items.flatMap((item) => {
    const [, colour, from, to = from] = item.match(SHAPE) ?? [];
    return colour ? [{ colour, from, to }] : [];
  });
}

/**
 * Draws `shape` in place of any other between the same squares, or rubs it out if it is there.
 * @param {Notes} notes
 * @param {Shape} shape
 */
export function toggleShape(notes, shape) {
  const old = shapesOf(notes);
  const twin = old.find(({ from, to }) => from === shape.from && to === shape.to);
  const shapes = old.filter((it) => it !== twin).concat(twin?.colour === shape.colour ? [] : shape);
  const circles = shapes.flatMap(({ colour, from, to }) => (from === to ? colour + from : []));
  const arrows = shapes.flatMap(({ colour, from, to }) => (from === to ? [] : colour + from + to));
  notes.commands = (notes.commands ?? []).filter((command) => !isDrawing(command));
  if (circles.length > 0) notes.commands.push(["csl", circles.join(",")]);
  if (arrows.length > 0) notes.commands.push(["cal", arrows.join(",")]);
}

/**
 * The evaluation that came with a file: pawns or `#moves`, for White, perhaps with a depth.
 * @param {Notes} notes
 * @returns {Score | undefined}
 */
export function evaluationOf({ commands = [] }) {
  const [text = ""] = commands.find(([name]) => name === "eval")?.[1].split(",") ?? [];
  const number = Number.parseFloat(text.replace("#", ""));
  if (!Number.isFinite(number)) return undefined;
  if (!text.startsWith("#")) return { cp: Math.round(100 * number) };
  return { mate: Math.abs(number), winner: text.includes("-") ? "black" : "white" };
}

/**
 * @param {Score} score
 * @returns {[string, string]}
 */
export function evaluationCommand(score) {
  if ("cp" in score) return ["eval", (score.cp / 100).toFixed(2)];
  return ["eval", `#${score.winner === "white" ? "" : "-"}${score.mate}`];
}
