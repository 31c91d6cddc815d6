import { expect, test } from "./studio.js";

async function edit(studio, game, fen) {
  await studio.open(game);
  await studio.analyse();
  await studio.load("FEN", fen);
  await studio.press("Edit position");
}

async function expectResult(studio, fen) {
  await studio.press("Done");
  await expect(studio.page.locator("dialog")).toHaveCount(0);
  await studio.ready();
  await expect(studio.page.locator(".table")).toHaveAttribute("data-fen", fen);
}

test("the editor keeps en passant and the checks to give", async ({ studio, page }) => {
  await edit(studio, "3check", "4k2r/8/8/3pP3/8/8/8/R3K3 w Qk d6 1+2 0 31");
  await page.getByLabel("Black O-O", { exact: true }).uncheck();
  await expectResult(studio, "4k2r/8/8/3pP3/8/8/8/R3K3 w Q d6 1+2 0 31");
});

test("a promoted piece keeps its mark, and a hand is counted out", async ({ studio, page }) => {
  await edit(studio, "crazyhouse", "4k3/8/8/8/8/8/8/Q~3K3[p] b - - 0 9");
  for (const square of ["a1", "b2"]) await page.locator(`dialog [data-spot=${square}]`).click();
  await page.getByLabel("white knight in hand").fill("2");
  await expectResult(studio, "4k3/8/8/8/8/8/1Q~6/4K3[NNp] b - - 0 9");
});

test("Start position resets the turn, the rights and the hands", async ({ studio }) => {
  await edit(studio, "crazyhouse", "4k3/8/8/8/8/8/8/4K3[Qp] b - - 0 9");
  await studio.press("Start position");
  await expectResult(studio, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[] w KQkq - 0 1");
});
