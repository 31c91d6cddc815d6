// Every gesture, with a finger on a phone.

import { expect, PHONE, test } from "./studio.js";

test.use(PHONE);

async function middle(studio, spot) {
  const { x, y, width, height } = await studio.spot(spot).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

// Puts a finger on one spot, slides it to another if one is given, waits, and lifts it.
async function touch(studio, from, to, meanwhile) {
  await studio.page.evaluate(() => scrollTo(0, 0));
  const session = await studio.page.context().newCDPSession(studio.page);
  const send = (type, ...touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });
  const [start, end] = [await middle(studio, from), await middle(studio, to ?? from)];
  await send("touchStart", start);
  for (const share of to ? [0.3, 0.6, 1] : []) {
    const along = (axis) => start[axis] + share * (end[axis] - start[axis]);
    await send("touchMove", { x: along("x"), y: along("y") });
  }
  await meanwhile?.();
  await send("touchEnd");
}

async function tap(studio, ...spots) {
  for (const spot of spots) await studio.spot(spot).tap();
}

for (const [game, fen, spots, option, square, piece] of [
  ["chess", "k7/4P3/8/8/8/8/8/K7 w", ["e7", "e8"], "Knight", "e8", "N"],
  ["shogi", "k8/9/9/4P4/9/9/9/9/K8[] w", ["e6", "e7"], "Promote", "e7", "+P"],
  ["seirawan", "k7/8/8/8/8/8/8/K1B5[H] w C", ["c1", "f4"], /hawk/i, "c1", "H"],
]) {
  test(`${game}: a tap opens the chooser, and another chooses`, async ({ studio, page }) => {
    await studio.open(game);
    await studio.playFrom(fen, "Two players");
    await tap(studio, ...spots);
    await page.locator(".chooser").getByRole("button", { name: option }).tap();
    await studio.expectPiece(square, piece);
  });
}

test("a finger drags pieces, and rests on one to learn its moves", async ({ studio, page }) => {
  await studio.open("crazyhouse");
  await studio.newGame("Two players");
  await studio.type("e4 d5");
  await studio.changing(() => touch(studio, "e4", "d5"));
  await tap(studio, "d8");
  await touch(studio, "d5", null, () => expect(page.getByRole("tooltip")).toContainText("Pawn"));
  await studio.expectPiece("d5", "P");
  await studio.changing(() => tap(studio, "d5"));
  await touch(studio, "@P", "e4");
  await expect(studio.moves.last()).toHaveText("P@e4");
});

test("a finger draws arrows and circles", async ({ studio, page }) => {
  await studio.open();
  await studio.analyse();
  await page.getByRole("button", { name: "Draw arrows" }).tap();
  await tap(studio, "f7", "d5", "d5");
  await page.getByRole("radio", { name: "Red" }).tap();
  await touch(studio, "e2", "e4");
  await studio.expectPiece("e2", "P");
  expect(await studio.pgn()).toContain("{[%csl Gf7] [%cal Re2e4]}");
});

test("a large board is magnified, slid about, and follows the play", async ({ studio, page }) => {
  await studio.open("rutland");
  await studio.newGame("Two players");
  await page.getByRole("button", { name: "Zoom" }).tap();
  expect((await studio.spot("g2").boundingBox()).width).toBeGreaterThan(44);
  const viewport = page.locator(".viewport");
  const before = await viewport.evaluate(({ scrollLeft }) => scrollLeft);
  await touch(studio, "f4", "i4");
  await expect.poll(() => viewport.evaluate(({ scrollLeft }) => scrollLeft)).toBeLessThan(before);
  await studio.type("g4 n8");
  await expect(studio.spot("n8")).toBeInViewport();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test("a game from far down the gallery opens on its board", async ({ studio, page }) => {
  await studio.open();
  await studio.tab("Games");
  await studio.leaving(() => page.locator(".tiles a").last().tap());
  await expect(page.locator(".board")).toBeInViewport({ ratio: 0.99 });
});
