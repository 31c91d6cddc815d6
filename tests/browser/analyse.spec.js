import { expect, test } from "./studio.js";

const STUDY = `[Event "Openings: The Italian"]
[ChapterName "The Italian"]

{ Start here. } { [%csl Ge4] } 1. e4 { [%eval 0.18] [%cal Gg1f3,Rd1h5] [%csl Bf7] [%emt 0:00:03] }
1... e5 $1 $14 { Solid. [%eval #-3] } *

[Event "Openings: The French"]
[ChapterName "The French"]

1. e4 e6 *`;

async function analyse(studio, pgn) {
  await studio.open();
  await studio.analyse();
  if (pgn) await studio.load("PGN", pgn);
}

const pick = (studio, text) => studio.page.locator(".move", { hasText: text }).last().click();

test("the engine streams lines and arrows, and follows the position @main", async ({
  studio,
  page,
}) => {
  await studio.open();
  await studio.tab("Analyse");
  await expect(page.locator(".arrows path")).toHaveCount(3);
  await studio.type("f3 e5 g4");
  await expect(page.locator(".lines button").first()).toHaveText("#−1 2… Qh4#");
  await expect(page.getByRole("meter")).toHaveAttribute("aria-valuenow", "0");
  await page.locator(".lines button").first().click();
  await expect(page.locator(".engine header")).toContainText("Black wins: checkmate");
  await expect(studio.moves).toHaveText(["f3", "e5", "g4", "Qh4#"]);
});

test("a variation is made, promoted, deleted and brought back", async ({ studio, page }) => {
  await analyse(studio);
  await studio.type("e4 e5");
  await studio.changing(() => page.keyboard.press("ArrowLeft"));
  await studio.play("c7-c5 g1-f3");
  await expect(page.locator(".variation .move")).toHaveText(["1… c5", "2. Nf3"]);
  await studio.press("Promote line");
  await expect(studio.moves).toHaveText(["e4", "c5", "Nf3"]);
  await studio.moves.nth(1).click();
  await studio.press("Delete move");
  await expect(studio.moves).toHaveText(["e4", "e5"]);
  await studio.press("Undo");
  await expect(studio.moves).toHaveText(["e4", "c5", "Nf3"]);
});

test("a PGN comes back out as it went in, and its text stays text", async ({ studio, page }) => {
  const moves = "1. g5 {<img src=x>} 1... Cg8 $1 ({Or} 1... h6 2. a4) 2. Ce3 *";
  await analyse(studio);
  await studio.load("PGN", `[White "<b>Duke</b>"]\r\n[Variant "rutland"]\r\n\r\n${moves}`);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Duke of Rutland's Chess");
  await expect(page.locator(".comment")).toHaveText(["<img src=x>", "Or"]);
  await expect(page.locator(".seat .name").last()).toHaveText("<b>Duke</b>");
  await studio.expectPiece("e3", "C");

  await studio.press("FEN & PGN");
  const pgn = await studio.download("Download");
  for (const part of [moves, '[White "<b>Duke</b>"]', '[Variant "rutland"]']) {
    expect(pgn).toContain(part);
  }
});

test("a wrong FEN or PGN is refused, and one of several games is chosen", async ({
  studio,
  page,
}) => {
  await analyse(studio);
  await studio.offer("FEN", "8/8/8/8/8/8/8/X7 w");
  await expect(page.locator("dialog .complaint")).toContainText("`X` is not a piece");
  await studio.press("Close");
  await studio.offer("PGN", "1. e4 e4 *\n\n1. d4 d5 *");
  await studio.press("Open");
  await expect(page.locator("dialog .complaint").last()).toContainText("Line 1");
  await page.getByLabel("2 games").selectOption("1");
  await studio.press("Open");
  await expect(studio.moves).toHaveText(["d4", "d5"]);
});

test("a position is set up in the editor", async ({ studio, page }) => {
  await analyse(studio);
  await studio.press("Edit position");
  await studio.press("Clear");
  await studio.press("Done");
  await expect(page.locator("dialog .complaint")).toContainText("king");
  const spot = (name) => page.locator(`dialog [data-spot="${name}"]`);
  for (const name of ["@K", "g6", "@k", "g8"]) await spot(name).click();
  await spot("@R").dragTo(spot("a1"));
  await studio.leaving(() => studio.press("Done"));
  await expect(page.locator(".table")).toHaveAttribute(
    "data-fen",
    "6k1/8/6K1/8/8/8/8/R7 w - - 0 1",
  );
  await page.getByRole("switch").check();
  await expect(page.locator(".score")).toHaveText("#1");
});

test("undo and redo take one edit at a time", async ({ studio, page }) => {
  await analyse(studio, "1. d4 d5 *");
  await studio.load("PGN", "1. e4 e5 *");
  await studio.type("Nf3 Nc6 Bb5 a6");
  await studio.press("Undo");
  await expect(studio.moves).toHaveText(["e4", "e5", "Nf3", "Nc6", "Bb5"]);
  await page.keyboard.press("Control+z");
  await studio.expectPiece("f1", "B");
  await page.keyboard.press("Control+Shift+z");
  await studio.press("Redo");
  await expect(studio.current).toHaveText("a6");
  await page.goBack();
  await expect(studio.moves).toHaveText(["d4", "d5"]);
});

test("a promoted line keeps its comment, and a line its result", async ({ studio, page }) => {
  await analyse(studio, "1. e4 e5 2. Nf3 ({note} 2. f4) 0-1");
  const before = await studio.pgn();
  await pick(studio, "f4");
  await studio.press("Promote line");
  await expect(page.locator(".comment")).toHaveText(["note"]);
  expect(await studio.pgn()).toMatch(/e5 \{note\} 2. f4 \(2. Nf3\) \*$/);
  await pick(studio, "Nf3");
  await studio.press("Promote line");
  expect(await studio.pgn()).toBe(before);
  expect(before).toMatch(/\(\{note\} 2. f4\) 0-1$/);
});

test("lines that begin with the same move stay apart", async ({ studio }) => {
  await analyse(studio, "1. e4 e5 (1... c5 2. Nf3 d6) (1... c5 2. c3 d5) *");
  await pick(studio, "c3");
  await studio.press("Delete move");
  expect(await studio.pgn()).toContain("e5 (1... c5 2. Nf3 d6) (1... c5) *");

  await studio.load("PGN", "1. e4 e5 2. Nf3 (2. Nf3 Nf6 3. Nxe5) Nc6 *");
  await studio.changing(() => pick(studio, "Nxe5"));
  await studio.type("d6");
  expect(await studio.pgn()).toContain("(2. Nf3 Nf6 3. Nxe5 d6) 2... Nc6");
});

test("what is typed in the PGN box is downloaded, and kept", async ({ studio, page }) => {
  await analyse(studio, "1. e4 *");
  await studio.press("FEN & PGN");
  await page.getByLabel("PGN", { exact: true }).fill("1. e4 {Mine} *");
  expect(await studio.download("Download")).toBe("1. e4 {Mine} *");
  await studio.press("Close");
  expect(await studio.pgn()).toBe("1. e4 {Mine} *");
});

test("comments, marks and arrows are edited @main", async ({ studio, page }) => {
  await analyse(studio, "1. e4? {Old} *");
  await studio.press("Comment and marks");
  await page.getByLabel("Comment", { exact: true }).fill("Best by test");
  for (const name of ["Good move", "Unclear", "Done"]) await studio.press(name);
  await studio.spot("g1").hover();
  await page.mouse.down({ button: "right" });
  await studio.spot("f3").hover();
  await page.mouse.up({ button: "right" });
  await expect(page.locator(".arrows [data-colour=G]")).toHaveCount(1);
  await page.reload();
  await expect(studio.moves).toHaveText(["e4! ∞"]);
  expect(await studio.pgn()).toContain("1. e4 $1 $13 {Best by test [%cal Gg1f3]}");
});

test("playing on to mate replaces an imported result", async ({ studio }) => {
  await analyse(studio, "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 0-1");
  await studio.type("Qxf7");
  expect(await studio.pgn()).toMatch(/\[Result "1-0"\].* 4. Qxf7# 1-0$/);
});

test("a Lichess study shows and keeps all that it has", async ({ studio, page }) => {
  await analyse(studio);
  await studio.offer("PGN", STUDY);
  await expect(page.locator("dialog option")).toContainText(["The Italian", "The French"]);
  await studio.leaving(() => studio.press("Add all to the library"));
  await expect(studio.documents).toHaveCount(2);
  await studio.openDocument("The Italian");
  await expect(page.locator(".moves h2")).toHaveText("The Italian");
  await expect(page.locator(".comment")).toHaveText(["Start here.", "Solid."]);
  await expect(studio.moves).toHaveText(["e4", "e5! +="]);
  await expect(studio.moves.first()).toHaveAttribute("data-evaluation", "+0.2");
  await expect(studio.moves.last()).toHaveAttribute("data-evaluation", "#−3");
  await studio.moves.first().click();
  await expect(page.locator(".arrows path[data-colour]")).toHaveCount(2);
  await expect(page.locator(".arrows circle")).toHaveAttribute("data-colour", "B");
  const pgn = await studio.pgn();
  expect(pgn).toContain("{Start here. [%csl Ge4]}");
  expect(pgn).toContain("{[%eval 0.18] [%cal Gg1f3,Rd1h5] [%csl Bf7] [%emt 0:00:03]}");
  expect(pgn).toContain("e5 $1 $14 {Solid. [%eval #-3]}");
});

test("a long game in a low window keeps its place, its keys and room for its moves", async ({
  studio,
  page,
}) => {
  await page.setViewportSize({ width: 1366, height: 650 });
  const pawns = [..."abcdefgh"].flatMap((file) => [`${file}3 ${file}6`, `${file}4 ${file}5`]);
  await analyse(studio, `${pawns.join(" ")} Ke2 {[%eval 0.1]} Ke7 *`);
  await studio.press("Previous move");
  await page.reload();
  await expect(studio.current).toHaveText("Ke2");
  await expect(studio.current).toBeInViewport();
  await expect(page.locator(".graph")).toBeVisible();
  await page.getByRole("switch").check();
  await page.keyboard.press("ArrowLeft");
  await expect(studio.current).toHaveText("h5");
  expect((await page.locator("div.moves").boundingBox()).height).toBeGreaterThan(180);
});
