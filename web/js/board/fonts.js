/** Tells whether this device can draw some characters, which no browser says outright. */

const SIZE = 32;
/** Unicode leaves this unassigned, so it is drawn as every missing character is. */
const MISSING = "\u0378";

/** @type {Map<string, boolean>} */
const known = new Map();

/** @param {string} characters */
export function canWrite(characters) {
  if (!known.has(characters)) known.set(characters, characters !== "" && areDrawn(characters));
  return known.get(characters) === true;
}

/** @param {string} characters */
function areDrawn(characters) {
  const pen = new OffscreenCanvas(SIZE, SIZE).getContext("2d", { willReadFrequently: true });
  if (!pen) return false;
  pen.font = `${SIZE}px serif`;
  /** @param {string} character */
  const pixels = (character) => {
    pen.clearRect(0, 0, SIZE, SIZE);
    pen.fillText(character, 0, SIZE * 0.8);
    return pen.getImageData(0, 0, SIZE, SIZE).data.join();
  };
  const box = { width: pen.measureText(MISSING).width, pixels: pixels(MISSING) };
  // Firefox writes a missing character's number in its box, so only the width gives that away.
  // A box as wide as it is high could be taken for a character, and there the pixels decide.
  return [...characters].every(
    (character) =>
      pen.measureText(character).width !== box.width ||
      (box.width === SIZE && pixels(character) !== box.pixels),
  );
}
