import { readFile } from "node:fs/promises";
import { expect, Studio, test } from "./studio.js";

const RIDERS = 'format = 1\nextends = "chess"\ntitle = "Riders"\npieces.N.moves = "NN"\n';

const SCRIPT = `Game Tidal : Chess {
  Choice Tide;
  SetGameVariables { Tide = { "Ebb", "Flood" }; }
  SetOtherVariables {
    if (Tide == "Flood") Array = "rnbrkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBRKBNR";
  }
}`;

async function invent(studio, text) {
  await studio.open();
  await studio.newGame("Two players");
  await studio.tab("Invent");
  await expect(studio.page.locator(".card h1")).toHaveText("My Chess");
  if (text) await studio.page.getByLabel("Rules text").fill(text);
}

async function dropFile(page, name, text) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await page.dispatchEvent("body", "drop", { dataTransfer });
}

test("a piece is invented, played, and sent to a friend in a PGN", async ({
  studio,
  page,
  browser,
}) => {
  await invent(studio);
  await studio.press("New piece");
  await page.getByLabel("Name").fill("snark");
  await studio.press("3 forward, 1 right");
  await studio.press("Add piece");
  const spot = (name) => page.locator(`dialog [data-spot="${name}"]`);
  await spot("@Z").dragTo(spot("b1"));
  await studio.press("Done");
  await expect(page.getByLabel("Rules text")).toHaveValue(/start = ".*RZBQKBNR.*"snark"/s);
  await expect(page.locator(".card")).toContainText("Snark ZMoves in an L of 3 by 1");
  await studio.play("b1-c4");
  await expect(studio.moves).toHaveText(["Zc4"]);

  const [download] = await Promise.all([page.waitForEvent("download"), studio.press("Download")]);
  expect(download.suggestedFilename()).toBe("my-chess.toml");
  expect(await readFile(await download.path(), "utf8")).toContain("[pieces.Z]");

  await studio.press("Analyse");
  await studio.press("FEN & PGN");
  const pgn = await page.getByLabel("PGN", { exact: true }).inputValue();
  const friend = new Studio(await browser.newPage());
  await friend.page.goto(studio.url.href);
  await expect(friend.status).toBeVisible();
  await dropFile(friend.page, "game.pgn", pgn);
  await expect(friend.page.getByRole("gridcell", { name: "c4, white snark" })).toBeVisible();
  await friend.page.close();
});

test("a typo is shown at its line while the last good rules stay in play", async ({
  studio,
  page,
}) => {
  await invent(studio, RIDERS);
  await expect(page.locator(".card h1")).toHaveText("Riders");
  const typo = RIDERS.replace("moves", "mvoes");
  await page.getByLabel("Rules text").fill(typo);
  await expect(page.locator(".line").nth(3).locator(".error")).toContainText(
    "Did you mean `moves`?",
  );
  await expect(page.locator(".verdict")).toContainText("Line 4");
  await studio.play("b1-d5");

  await page.reload();
  await expect(page.getByLabel("Rules text")).toHaveValue(typo);
  await studio.expectPiece("d5", "N");
});

test("moves that new rules forbid return when the rules allow them again", async ({
  studio,
  page,
}) => {
  await invent(studio, RIDERS);
  await expect(page.locator(".card h1")).toHaveText("Riders");
  await studio.play("e2-e4 b8-d4");
  await page.getByLabel("Rules text").fill(RIDERS.replace("NN", "N"));
  await expect(studio.moves).toHaveText(["e4"]);
  await page.getByLabel("Rules text").fill(RIDERS);
  await expect(studio.moves).toHaveText(["e4", "Nd4"]);
});

test("starting from another game keeps the draft that it replaces", async ({ studio, page }) => {
  await invent(studio, RIDERS);
  await page.getByLabel("Start from").selectOption("rutland");
  await studio.expectPiece("n10", "r");
  await page.getByLabel("Start from").selectOption({ label: "Riders" });
  await expect(page.getByLabel("Rules text")).toHaveValue(RIDERS);
});

test("a dropped ChessV script offers its options", async ({ studio, page }) => {
  await studio.open();
  await dropFile(page, "tidal.cvc", SCRIPT);
  await expect(page.locator(".card h1")).toHaveText("Tidal");
  await studio.expectPiece("d1", "Q");
  await page.getByLabel("Tide").selectOption("Flood");
  await studio.expectPiece("d1", "R");
});

test("a dropped .ini file offers its games, and a bad one its line", async ({ studio, page }) => {
  await studio.open();
  await dropFile(
    page,
    "variants.ini",
    "[calm:chess]\r\n[wild:atomic]\r\n[odd:chess]\r\nmustCaptrue = true",
  );
  await expect(page.locator(".card h1")).toHaveText("calm");
  const games = page.getByRole("combobox", { name: "Game" });
  await games.selectOption("wild");
  await expect(page.locator(".card")).toContainText("A capture is an explosion");
  await games.selectOption("odd");
  await expect(page.locator(".verdict")).toContainText(/Line 4.*mustCapture/);
});

test("a game is studied for balance, and its report downloaded", async ({ studio, page }) => {
  await invent(studio, 'format = 1\nextends = "gardner"\ntitle = "<b>Small"\n');
  await expect(page.locator(".card h1")).toHaveText("<b>Small");
  await studio.press("Balance");
  await page.getByRole("radio", { name: "10 seconds" }).check();
  await studio.press("Start");
  await expect(page.locator(".study svg").first()).toContainText("White wins", { timeout: 60_000 });
  const download = page.waitForEvent("download");
  await studio.press("Download the report");
  const html = await readFile(await (await download).path(), "utf8");
  expect(html).toContain("<h1>The balance of &lt;b&gt;Small</h1>");
});
