import { writeFile } from "node:fs/promises";
import { expect, Studio, test } from "./studio.js";

const RIDERS = 'format = 1\nextends = "chess"\ntitle = "Riders"\npieces.N.moves = "NN"\n';

const SCRIPT = `Game Tidal : Chess {
  Choice Tide;
  SetGameVariables { Tide = { "Ebb", "Flood" }; }
  SetOtherVariables {
    if (Tide == "Flood") Array = "rnbrkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBRKBNR";
  }
}`;

const SECTIONS = `${"# A long preamble.\n".repeat(80)}[calm:chess]\r\n[wild:atomic]\r\n[odd:chess]\r\nmustCaptrue = true`;

const rulesText = (page) => page.getByLabel("Rules text");
const title = (page) => page.locator(".card h1");
const spot = (page, name) => page.locator(`dialog [data-spot="${name}"]`);

async function invent(studio, text) {
  await studio.open();
  await studio.newGame("Two players");
  await studio.tab("Invent");
  await expect(rulesText(studio.page)).toHaveValue(/title = "My Chess"/);
  if (text) await rulesText(studio.page).fill(text);
}

async function openFile(studio, name, text) {
  await studio.open();
  await studio.leaving(() => studio.drop([name, text]));
}

test("a piece is invented, played, and sent to a friend in a PGN @main", async ({
  studio,
  page,
  browser,
}) => {
  await invent(studio);
  await studio.press("New piece");
  await page.getByLabel("Name").fill("snark");
  await studio.press("3 forward, 1 right");
  await studio.press("Add piece");
  await spot(page, "@Z").dragTo(spot(page, "b1"));
  await studio.press("Done");
  await expect(rulesText(page)).toHaveValue(/start = ".*RZBQKBNR.*"snark"/s);
  await expect(page.locator(".card")).toContainText("Snark Z, White onlyMoves in an L of 3 by 1");
  await studio.play("b1-c4");
  await expect(studio.moves).toHaveText(["Zc4"]);

  await expect(rulesText(page)).toHaveValue(/Z = \{ name = "snark", moves = "C" \}/);

  await studio.leaving(() => studio.press("Analyse"));
  const pgn = await studio.pgn();
  const friend = new Studio(await browser.newPage());
  await friend.page.goto(studio.url.href);
  await expect(friend.status).toBeVisible();
  await friend.drop(["game.pgn", pgn]);
  await expect(friend.page.getByRole("gridcell", { name: "c4, white snark" })).toBeVisible();
  await friend.page.close();
});

test("a typo is shown at its line while the last good rules stay in play", async ({
  studio,
  page,
}) => {
  await invent(studio, RIDERS);
  await expect(title(page)).toHaveText("Riders");
  const typo = RIDERS.replace("moves", "mvoes");
  await rulesText(page).fill(typo);
  await expect(page.locator(".line").nth(3).locator(".error")).toContainText(
    "Did you mean `moves`?",
  );
  await expect(page.locator(".verdict")).toContainText("Line 4");
  // The note keeps to its own line, so the next can be read.
  const [line, note] = await Promise.all(
    [".line:has(.error)", ".line .error"].map((it) => page.locator(it).boundingBox()),
  );
  expect(note.y + note.height).toBeLessThanOrEqual(line.y + line.height);
  await studio.play("b1-d5");

  await page.reload();
  await expect(rulesText(page)).toHaveValue(typo);
  await studio.expectPiece("d5", "N");
});

test("moves that new rules forbid return when the rules allow them again", async ({
  studio,
  page,
}) => {
  await invent(studio, RIDERS);
  await expect(title(page)).toHaveText("Riders");
  await studio.play("e2-e4 b8-d4");
  await rulesText(page).fill(RIDERS.replace("NN", "N"));
  await expect(studio.moves).toHaveText(["e4"]);
  await rulesText(page).fill(RIDERS);
  await expect(studio.moves).toHaveText(["e4", "Nd4"]);
});

test("the key Down on Start from replaces nothing, and another start keeps the draft", async ({
  studio,
  page,
}) => {
  await invent(studio, RIDERS);
  await expect(title(page)).toHaveText("Riders");
  await page.getByRole("button", { name: "Start from…" }).press("ArrowDown");
  await expect(rulesText(page)).toHaveValue(RIDERS);
  for (const [words, text] of [
    ["duke", /name = "my-rutland"/],
    ["riders", RIDERS],
  ]) {
    await studio.press("Start from…");
    await page.getByLabel("Search games").fill(words);
    await studio.leaving(() => page.locator("dialog a").first().click());
    await expect(rulesText(page)).toHaveValue(text);
  }
});

test("Play, Analyse and Invent show one game, with its comments", async ({ studio, page }) => {
  const text = `# Mine.\n${RIDERS}`;
  await invent(studio, text);
  await expect(title(page)).toHaveText("Riders");
  for (const tab of ["Analyse", "Play"]) {
    await studio.tab(tab);
    await expect(title(page)).toHaveText("Riders");
  }
  await studio.leaving(() => studio.press("Change these rules"));
  await expect(rulesText(page)).toHaveValue(text);
  expect(await studio.download("Download")).toBe(text);
  await studio.visit("play/shogi");
  await studio.tab("Invent");
  await expect(rulesText(page)).toHaveValue(/name = "my-shogi"/);
});

test("other rules start a fresh game after a resignation", async ({ studio, page }) => {
  await invent(studio, RIDERS);
  await expect(title(page)).toHaveText("Riders");
  await studio.play("e2-e4 e7-e5");
  await studio.press("Resign");
  await page.locator("dialog").getByRole("button", { name: /White/ }).click();
  await expect(studio.status).toContainText("Black wins");
  await studio.leaving(() => studio.drop(["other.toml", RIDERS.replace("Riders", "Other")]));
  await expect(studio.status).toContainText("White to move");
  await expect(studio.moves).toHaveCount(0);
});

test("castlings follow the king and go with a rook, and each edit is undone", async ({
  studio,
  page,
}) => {
  const text = `${RIDERS}# The end.\n`;
  await invent(studio, text);
  await expect(title(page)).toHaveText("Riders");
  await studio.press("Set up");
  await spot(page, "e1").dragTo(spot(page, "d1"));
  await spot(page, "h8").dragTo(spot(page, "@r"));
  await studio.press("Done");
  await expect(page.locator(".table")).toHaveAttribute("data-fen", /^rnbqkbn1.*RNBK1BNR w KQq /);
  await expect(page.locator(".card")).toContainText("White's king may go d1–f1");
  const edited = await rulesText(page).inputValue();
  expect(edited).toMatch(/"NN"\nstart = .*\n# The end./);

  await studio.press("New piece");
  await studio.press("2 forward, 2 right");
  await studio.press("Add piece");
  await expect(spot(page, "@Z")).toBeVisible();
  await studio.press("Close");
  for (const before of [edited, text]) {
    await rulesText(page).press("Control+z");
    await expect(rulesText(page)).toHaveValue(before);
  }
  await studio.expectPiece("e1", "K");
});

test("the start follows the board, typed or chosen @main", async ({ studio, page }) => {
  await invent(studio, `${RIDERS}board = "10x8"\n`);
  await studio.press("Fit the start to 10×8");
  const table = page.locator(".table");
  await expect(table).toHaveAttribute("data-fen", /PPPPPPPPPP\/1RNBQKBNR1 w KQkq/);
  await studio.press("Board");
  await page.getByLabel("Ranks").selectOption("1");
  await expect(page.locator("dialog .complaint")).not.toBeEmpty();
  await page.getByLabel("Ranks").selectOption("10");
  await studio.press("Done");
  await studio.expectPiece("f10", "k");
  await expect(table).toHaveAttribute("data-fen", / KQkq /);
});

test("a rule that can never apply is pointed out at its line", async ({ studio, page }) => {
  await invent(studio, `${RIDERS}pieces.P.promotion.zone = "rank 1"\n`);
  await expect(page.locator(".line").nth(4).locator(".warning")).toBeVisible();
  await expect(page.locator(".verdict")).toContainText(/Line 5.*never reach.*can be played/);
});

test("a ChessV script offers its options, and the download has the one chosen", async ({
  studio,
  page,
}) => {
  await openFile(studio, "tidal.cvc", SCRIPT);
  await studio.expectPiece("d1", "Q");
  await page.getByLabel("Tide").selectOption("Flood");
  await studio.expectPiece("d1", "R");
  expect(await studio.download("Download")).toContain("/RNBRKBNR");
});

test("one game of an .ini file is picked, renamed and downloaded", async ({ studio, page }) => {
  await openFile(studio, "variants.ini", SECTIONS);
  await expect(title(page)).toHaveText("calm");
  const games = page.getByRole("combobox", { name: "Game" });
  await games.selectOption("wild");
  await expect(page.locator(".line", { hasText: "[wild:atomic]" })).toBeInViewport();
  await rulesText(page).fill(SECTIONS.replace("wild", "wilder"));
  await expect(title(page)).toHaveText("wilder");
  await page.reload();
  await expect(page.locator(".line", { hasText: "[wilder:atomic]" })).toBeInViewport();
  expect(await studio.download("Download")).toMatch(/name = "wilder".*\[blast\]/s);
  await games.selectOption("odd");
  await expect(page.locator(".verdict")).toContainText(/Line 84.*mustCapture/);
});

test("Invent follows the file, sound or not, and keeps what was typed @server", async ({
  studio,
  page,
}, info) => {
  const path = info.outputPath("mine.toml");
  await writeFile(path, RIDERS);
  await studio.open(path);
  await studio.tab("Invent");
  await writeFile(path, RIDERS.replace("moves", "mvoes"));
  await expect(page.locator(".verdict")).toContainText("Line 4");
  await rulesText(page).fill(`# Typed here.\n${RIDERS}`);
  await writeFile(path, RIDERS.replace("Riders", "Saved"));
  await expect(title(page)).toHaveText("Saved");
  await studio.leaving(() => studio.press("Open the copy"));
  await expect(rulesText(page)).toHaveValue(/^# Typed here/);
});

test("a balance study goes on behind a closed dialog, and its report is kept", async ({
  studio,
  page,
}) => {
  await invent(studio, 'format = 1\nextends = "gardner"\ntitle = "<b>Small"\n');
  await expect(title(page)).toHaveText("<b>Small");
  await studio.press("Balance");
  await page.getByRole("radio", { name: "10 seconds" }).check();
  await studio.press("Start");
  await studio.press("Close");
  await expect(page.locator("#toast")).toContainText("has been studied", { timeout: 60_000 });
  await page.reload();
  await studio.press("Balance");
  await expect(page.locator(".study svg").first()).toContainText("White wins");
  expect(await studio.download("Download the report")).toContain("The balance of &lt;b&gt;Small");
});
