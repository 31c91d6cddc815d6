import { expect, test } from "./studio.js";

// Walks the king toward the enemy, which a strong opponent soon punishes.
async function playRecklessly(studio) {
  const { page, status } = studio;
  await expect(status).toContainText(/White to move|wins|Draw/);
  if (!(await status.textContent()).includes("to move")) return false;
  const table = page.locator(".table");
  const king = table.locator('.movable[data-piece="K"]');
  const kingSquare = await table
    .locator('[role=gridcell][data-piece="K"]')
    .getAttribute("data-spot");
  const shield = table.locator(`.movable[data-spot^="${kingSquare[0]}"]`);
  const movable = table.locator(".movable");
  const counts = await Promise.all([king, shield, movable].map((it) => it.count()));
  await [king, shield, movable][counts.findIndex(Boolean)].first().click();
  await studio.changing(async () => {
    await table.locator(".target").first().click();
    if (await page.locator(".chooser").isVisible()) await page.keyboard.press("Enter");
  });
  return true;
}

for (const game of ["chess", "rutland"]) {
  test(`a game of ${game} against the computer is played to its end`, async ({ studio }) => {
    await studio.open(game);
    await studio.newGame("White", "6");
    while (await playRecklessly(studio));
    await expect(studio.status).toHaveText("0-1 Black wins: checkmate");
    await expect(studio.page.locator('.check[data-piece="K"]')).toBeVisible();
    await studio.press("Play again");
    await expect(studio.moves).toHaveCount(0);
  });
}

test("a pawn promotes to a concubine on 14x10", async ({ studio, page }) => {
  await studio.open("rutland");
  await studio.newGame("Two players");
  await studio.play("a2-a5 n9-n8 a5-a6 n8-n7 a6-a7 n7-n6 a7-a8 n6-n5 a8-b9 n5-n4");
  await studio.click("b9", "a10");
  await expect(page.locator(".chooser button")).toHaveCount(6);
  await studio.press("Concubine");
  await studio.expectPiece("a10", "C");
  await expect(studio.moves.last()).toHaveText("bxa10=C");
});

test("moves are made by dragging, by keyboard and by typing @main", async ({ studio, page }) => {
  await studio.open();
  await studio.newGame("Two players");
  await studio.changing(() => studio.spot("e2").dragTo(studio.spot("e4")));
  await studio.spot("e7").focus();
  for (const key of ["Enter", "ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(page.getByRole("gridcell", { name: "e5, black pawn" })).toHaveClass(/last/);
  await studio.type("Nf3");
  await expect(studio.moves).toHaveText(["e4", "e5", "Nf3"]);

  await page.keyboard.press("ArrowLeft");
  await studio.expectPiece("g1", "N");
  await page.keyboard.press("End");
  await studio.expectPiece("f3", "N");

  await page.getByLabel("Type a move").fill("Ke5");
  await page.keyboard.press("Enter");
  await expect(page.locator(".complaint")).toContainText("Ke5");
});

test("as Black: a hint, a move taken back, and resignation @main", async ({ studio, page }) => {
  await studio.open();
  await studio.newGame("Black", "1");
  await expect(studio.status).toHaveText("Black to move");
  await expect(page.getByRole("gridcell").first()).toHaveAttribute("data-spot", "h1");
  await studio.press("Hint");
  await expect(page.locator(".arrows path")).toHaveCount(1);
  await studio.play("g8-f6");
  await expect(studio.moves).toHaveCount(3);
  await studio.press("Take back");
  await expect(studio.moves).toHaveCount(1);
  await studio.press("Resign");
  await studio.press("Black resigns");
  await expect(studio.status).toHaveText("1-0 White wins: resignation");
});

test("a threefold repetition can be claimed", async ({ studio }) => {
  await studio.open();
  await studio.newGame("Two players");
  await studio.type("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8");
  await studio.press("Claim draw");
  await expect(studio.status).toHaveText("1/2-1/2 Draw: repetition");
});

test("an earlier position says so, and play can go on from it", async ({ studio, page }) => {
  await studio.open();
  await studio.newGame("Two players");
  await studio.type("e4 e5 Nf3");
  const sign = page.getByText("This is an earlier position.");
  await expect(sign).toBeHidden();
  await studio.changing(() => studio.moves.first().click());
  await expect(sign).toBeVisible();
  await studio.changing(() => studio.press("Back to the game"));
  await expect(sign).toBeHidden();

  await studio.moves.first().click();
  await studio.press("Play from here");
  await studio.start();
  await studio.type("c5");
  await expect(studio.moves).toHaveText(["e4", "c5"]);
  await studio.tab("Library");
  await expect(page.locator(".documents .quiet")).toContainText(["move 1", "move 2"]);
});

test("a position from Analyse is played as either side", async ({ studio }) => {
  await studio.open();
  await studio.playFrom("6k1/8/6K1/8/8/8/8/R7 w - - 0 1", "Black", "8");
  await expect(studio.status).toHaveText("1-0 White wins: checkmate");
  await studio.press("First move");
  await studio.press("Play from here");
  await studio.start("White");
  await studio.play("a1-a8");
  await studio.press("Play again");
  await studio.expectPiece("a1", "R");
  await studio.expectPiece("g6", "K");
});

test("Play shows the position of an analysis, and leads back to the game", async ({ studio }) => {
  await studio.open();
  await studio.newGame("Two players");
  await studio.type("e4");
  await studio.analyse();
  await expect(studio.moves).toHaveText(["e4"]);
  await studio.load("PGN", "1. d4 d5 *");
  await studio.tab("Play");
  await expect(studio.moves).toHaveText(["d4", "d5"]);
  await studio.leaving(() => studio.press("Back to your game"));
  await expect(studio.moves).toHaveText(["e4"]);
});

test("a player is stopped from mating with a dropped pawn", async ({ studio, page }) => {
  await studio.open("shogi");
  await studio.playFrom("8k/6G2/7G1/9/9/9/9/9/K8[P] w", "Two players");
  await expect(studio.status).toHaveText("Sente to move");
  await studio.click("@P", "i8");
  await expect(page.locator("#toast")).toContainText("Mating by dropping");
  await page.getByLabel("Type a move").fill("P@i8");
  await page.keyboard.press("Enter");
  await expect(page.locator(".complaint")).toContainText("Mating by dropping");
  await studio.expectPiece("i8", "");
  await expect(studio.moves).toHaveCount(0);
});

test("xiangqi has Red, and its coordinates on the lines", async ({ studio, page }) => {
  await studio.open("xiangqi");
  await expect(studio.status).toHaveText("Red to move");
  await studio.newGame("Two players");
  await expect(page.locator(".seat .name")).toHaveText(["Black", "Red"]);
  const [fromRight, width] = await studio
    .spot("e1")
    .evaluate((cell) => [parseFloat(getComputedStyle(cell, "::after").right), cell.clientWidth]);
  expect(Math.abs(fromRight - width / 2)).toBeLessThan(1);
});

test("moves make a sound until it is switched off", async ({ studio, page }) => {
  await page.addInitScript(() => {
    const { start } = OscillatorNode.prototype;
    window.tones = 0;
    OscillatorNode.prototype.start = function (time) {
      window.tones++;
      start.call(this, time);
    };
  });
  await studio.open();
  await studio.newGame("Two players");
  await studio.play("e2-e4");
  expect(await page.evaluate("tones")).toBe(1);
  await studio.press("Sound");
  await page.reload();
  await studio.play("e7-e5");
  expect(await page.evaluate("tones")).toBe(0);
});

test("a shuffled game starts anew each time, by number or by seed", async ({ studio, page }) => {
  const fen = () => page.locator(".table").getAttribute("data-fen");
  const begin = async (label, text) => {
    await studio.press("New game");
    await page.getByLabel(label).fill(text);
    await studio.start("Two players");
    return fen();
  };
  await studio.open("chess960");
  const first = await fen();
  await page.reload();
  expect(await fen()).toBe(first);
  const any = [first, await begin("seed", ""), await begin("seed", ""), await begin("seed", "")];
  expect(new Set(any).size).toBeGreaterThan(1);
  expect(await begin("seed", "duke")).toBe(await begin("seed", "duke"));
  expect(await begin("Start number", "0")).toMatch(/^bbqnnrkr/);
  await expect(page.locator(".moves h2")).toHaveText("Start no. 0");
  await studio.type("e4");
  await studio.analyse();
  expect(await studio.pgn()).toContain('[FEN "bbqnnrkr');

  await studio.tab("Play");
  await studio.press("New game");
  await page.getByLabel("Start number").fill("960");
  await studio.press("Start");
  await expect(page.locator("dialog .complaint")).toContainText("959");
});
