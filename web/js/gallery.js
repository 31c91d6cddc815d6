/** The catalogue of games, with a search. */

/** @import { Summary } from "./types.js" */

import { address } from "./address.js";
import * as api from "./api.js";
import { imageUrl } from "./board/images.js";
import { choice, fill, h } from "./dom.js";
import { homeMade, titleOf } from "./shelf.js";
import { plain } from "./words.js";

/** @type {[fits: (game: Summary) => boolean, label: string][]} */
const SIZES = [
  [() => true, "All"],
  [({ files, ranks }) => files * ranks < 64, "Small"],
  [({ files, ranks }) => files === 8 && ranks === 8, "8×8"],
  [({ files, ranks }) => files * ranks > 64, "Large"],
];

/** @param {AbortSignal} signal */
export async function gallery(signal) {
  const games = await api.games();
  signal.throwIfAborted();
  const tiles = games.map((game) => ({ game, element: tile(game) }));
  const list = h("ul", { class: "tiles" });
  const count = h("p", { class: "quiet", role: "status" });
  const search = h("input", {
    type: "search",
    placeholder: "Search by name, rule or size",
    "aria-label": "Search games",
    oninput: () => show(),
  });
  let [[fits]] = SIZES;
  const sizes = choice("Board", SIZES, fits, (chosen) => {
    fits = chosen;
    show();
  });

  function show() {
    const words = plain(search.value).split(/\s+/);
    const found = tiles
      .map(({ game, element }) => ({ element, score: fits(game) ? relevance(game, words) : 0 }))
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score);
    fill(list, ...found.map(({ element }) => element));
    const share = found.length < games.length ? `${found.length} of ` : "";
    count.textContent = `${share}${games.length} games`;
  }

  show();
  const header = h("header", {}, h("h1", {}, "Games"), count, sizes, search);
  return h("div", { class: "gallery" }, header, ownGames(), list);
}

/**
 * 0 unless `game` has all the `words`, and most if they are its very name.
 * @param {Summary} game
 * @param {string[]} words
 */
function relevance({ name, title, description, files, ranks }, words) {
  const has = (/** @type {string} */ text) => words.every((word) => plain(text).includes(word));
  const label = `${title} ${name} ${files}x${ranks}`;
  if ([name, plain(title)].includes(words.join(" ").trim())) return 3;
  return Number(has(label)) + Number(has(`${label} ${description}`));
}

/** Asks for a game's picture once its tile is nearly in sight. */
const painter = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) if (isIntersecting) paint(target);
  },
  { rootMargin: "300px" },
);

/** @param {Element} image */
async function paint(image) {
  painter.unobserve(image);
  const picture = await api.picture({ game: image.getAttribute("data-game"), file: null }, false);
  image.setAttribute("src", imageUrl(picture));
}

/** @param {Summary} game */
function tile({ name, title, description, files, ranks }) {
  const picture = h("img", { alt: "", "data-game": name });
  painter.observe(picture);
  const link = h(
    "a",
    { class: "box", href: address("play", name) },
    picture,
    h("strong", {}, title),
    h("span", { class: "quiet" }, `${files}×${ranks}`),
    h("p", { class: "quiet", title: description }, description),
  );
  return h("li", {}, link);
}

function ownGames() {
  const items = homeMade().map((doc) =>
    h("li", { class: "box" }, h("a", { href: address("play", doc.id) }, titleOf(doc))),
  );
  return h("ul", { class: "own-games", "aria-label": "Your games" }, ...items);
}
