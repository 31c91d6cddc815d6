// Documents: the Library tab, its file, what earlier versions stored, and rules that change.

import { readFile } from "node:fs/promises";
import { expect, test } from "./studio.js";

const sample = (name) => readFile(new URL(`../fixtures/formats/${name}`, import.meta.url), "utf8");
const rules = (knight) =>
  `format = 1\nextends = "chess"\nname = "my-chess"\ntitle = "Own"\npieces.N.moves = "${knight}"\n`;

async function openStored(studio, name) {
  const dump = JSON.parse(await sample(name));
  await studio.open();
  await studio.page.evaluate((dump) => Object.assign(localStorage, dump) && null, dump);
  await studio.page.reload();
  await studio.ready();
  return dump;
}

// What the samples have in common: they are one library, as each format holds it.
async function expectSampleLibrary(studio) {
  const { page } = studio;
  await studio.tab("Library");
  await expect(studio.documents).toHaveCount(12);
  await studio.openDocument("Anna – Ben");
  await expect(page.locator(".comment")).toHaveText(["A short one", "Best by test", "Or"]);
  await expect(page.locator(".graph")).toContainText("Black: 1 blunder");
  expect(await studio.pgn()).toMatch(
    /\[%cal Gg1f3\].*e5 \$1 \(\{Or\} 1... c5 2. Nf3 \(2. c3\) 2... d6\).*Qxf7# 1-0$/,
  );
  await studio.visit("analyse/analysis/before-first/chess");
  await studio.expectPiece("a7", "R");
  await studio.visit("play/game/first/shogi");
  await expect(studio.status).toHaveText("0-1 Gote wins: resignation");
  await studio.visit("play/game/first/my/draft");
  await expect(studio.moves).toHaveText(["e4", "Nd4"]);
  await studio.tab("Invent");
  await expect(page.getByLabel("Rules text")).toHaveValue(/^# Knights ride on.*half = \n$/s);
  await studio.visit("play/my/earlier-1");
  await expect(page.locator(".card h1")).toHaveText("wild");
}

test("all that the first version stored is migrated, once @main", async ({ studio, page }) => {
  const dump = await openStored(studio, "storage-1.json");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await expect(studio.moves).toHaveText(["e4", "e5", "Nf3"]);
  await expect(page.getByRole("gridcell").first()).toHaveAttribute("data-spot", "h1");
  await expect(studio.clock("near")).toHaveText(/5:0\d|4:\d\d/);
  await studio.visit("analyse/chess");
  await expect(studio.current).toHaveText("2. c3");
  await expect(page.getByRole("switch")).not.toBeChecked();
  await studio.visit("play/my/mine.toml");
  await expect(studio.moves).toHaveText(["a3"]);
  await studio.visit("analyse/my/pgn/riders");
  await studio.expectPiece("d4", "n");
  await expectSampleLibrary(studio);

  await studio.tab("Library");
  await studio.press("Delete Anna – Ben");
  await page.getByRole("radio", { name: "Deleted" }).check();
  await studio.press("Delete all for good");
  await studio.press("Delete");
  await expect(studio.documents).toHaveCount(0);
  await page.reload();
  await expect(studio.documents).toHaveCount(11);
  expect(await page.evaluate(() => ({ ...localStorage }))).toMatchObject(dump);
  await studio.press("Free the earlier version's storage");
  await studio.press("Remove");
  await expect.poll(() => page.evaluate(() => localStorage["rutland.1.shelf"])).toBeUndefined();
  await expect(studio.documents).toHaveCount(11);
});

test("a double click deletes one document", async ({ studio, page }) => {
  await openStored(studio, "storage-1.json");
  await studio.tab("Library");
  const count = await studio.documents.count();
  const first = page.getByRole("button", { name: /^Delete / }).first();
  await first.dblclick({ delay: 50 });
  await expect(studio.documents).toHaveCount(count - 1);
});

test("what the first version stores later is migrated too", async ({ studio, page }) => {
  await openStored(studio, "storage-1.json");
  await page.evaluate(() => {
    localStorage["rutland.1.draft"] = localStorage["rutland.1.draft"].replace("half", "later");
    localStorage["rutland.1.match/xiangqi"] = "{damaged";
  });
  await page.goto(`${studio.url}?again#library`);
  await expect(studio.documents).toHaveCount(13);
  await page.getByLabel("Search the library").fill("later =");
  await expect(studio.documents).toHaveCount(1);
});

test("the sample of this version's storage opens", async ({ studio }) => {
  await openStored(studio, "storage-2.json");
  await expectSampleLibrary(studio);
});

test("the sample of an export opens, and comes out as it went in", async ({ studio, page }) => {
  const text = await sample("library-1.json");
  await studio.open();
  await studio.analyse();
  await studio.leaving(() => studio.drop(["library.json", text]));
  const byId = (json) => JSON.parse(json).documents.sort((a, b) => a.id.localeCompare(b.id));
  expect(byId(await studio.download("Export all"))).toEqual(byId(text));
  await studio.leaving(() => studio.drop(["library.json", `\ufeff${text}`]));
  await expect(page.locator("#toast")).toContainText("Added 0 documents");
  await studio.visit("play/chess");
  await expectSampleLibrary(studio);
});

test("an import replaces nothing, and a damaged one adds nothing", async ({ studio, page }) => {
  await studio.open();
  await studio.analyse();
  await studio.type("e4");
  await studio.tab("Library");
  const text = await studio.download("Export all");
  await studio.tab("Analyse");
  await studio.type("e5");
  await studio.leaving(() => studio.drop(["old.json", text]));
  await expect(studio.documents).toHaveCount(2);
  for (const [damaged, message] of [
    [text.slice(0, -9), "cut short"],
    [text.replace('"version":1', '"version":2'), "newer Rutland"],
    [text.replace('"children":[]', '"children":["root"]'), "Document 1 of this library is damaged"],
  ]) {
    await studio.drop(["damaged.json", damaged]);
    await expect(page.locator("#toast")).toContainText(message);
  }
  await expect(studio.documents).toHaveCount(2);
  await studio.tab("Analyse");
  await expect(studio.moves).toHaveText(["e4", "e5"]);
});

test("documents are named, found, copied, and deleted with undo", async ({ studio, page }) => {
  await studio.open();
  await studio.analyse();
  await studio.load("PGN", "1. e4 {Réti would not} *");
  await studio.load("PGN", '[White "Anna"]\n\n1. d4 *');
  await studio.tab("Library");
  await studio.press("Rename Analysis");
  await page.getByLabel("Name", { exact: true }).fill("<b>King's pawn");
  await page.keyboard.press("Enter");
  await studio.press("Copy Anna – ?");
  await expect(studio.documents).toHaveText(["Copy of Anna – ?", "Anna – ?", "<b>King's pawn"]);
  await page.getByLabel("Search the library").fill("reti");
  await expect(studio.documents).toHaveText(["<b>King's pawn"]);
  await studio.press("Delete <b>King's pawn");
  await expect(studio.documents).toHaveCount(0);
  await studio.press("Undo");
  await studio.openDocument("King's pawn");
  await expect(studio.moves).toHaveText(["e4"]);
});

test("no number of other rules pushes the first out", async ({ studio, page }) => {
  await studio.open();
  await studio.tab("Invent");
  await page.getByLabel("Rules text").fill(rules("NN"));
  await expect(page.locator(".card h1")).toHaveText("Own");
  const files = Array.from({ length: 12 }, (_, count) => [`${count}.toml`, `# ${count}`]);
  await studio.drop(...files);
  await expect(page.getByLabel("Rules text")).toHaveValue("# 11");
  await studio.tab("Library");
  await expect(studio.documents).toHaveCount(13);
  await studio.openDocument("Own");
  await expect(page.getByLabel("Rules text")).toHaveValue(rules("NN"));
});

test("PGNs of two home-made games of one name keep their own rules", async ({ studio, page }) => {
  await studio.open();
  await studio.analyse();
  const files = [];
  for (const [knight, move] of [
    ["NN", "Nd5"],
    ["C", "Nc4"],
  ]) {
    await studio.leaving(() => studio.drop(["my-chess.toml", rules(knight)]));
    await studio.tab("Analyse");
    await studio.type(move);
    await studio.press("FEN & PGN");
    files.push([`${move}.pgn`, `[Round "${move}"]\n${await studio.download("Download")}`]);
    await studio.press("Close");
  }
  await page.evaluate(() => localStorage.clear());
  await page.goto(`${studio.url}?fresh#library`);
  await studio.ready();
  await studio.drop(...files);
  await studio.expectPiece("c4", "N");
  await studio.tab("Library");
  await expect(studio.documents).toHaveCount(4);
  await page.getByLabel("Search the library").fill("Nd5");
  await studio.openDocument("");
  await studio.expectPiece("d5", "N");
});

test("a game outlives a change of its rules, and their deletion", async ({ studio, page }) => {
  await studio.open();
  await studio.leaving(() => studio.drop(["own.toml", rules("NN")]));
  await studio.newGame("Two players");
  await studio.play("e2-e4 b8-d4");
  await studio.tab("Play");
  const { hash } = new URL(page.url());
  await studio.tab("Invent");
  await page.getByLabel("Rules text").fill(rules("N"));
  await expect(studio.moves).toHaveText(["e4"]);
  await studio.play("e7-e5");
  await studio.tab("Play");
  await expect(studio.moves).toHaveText(["e4", "e5"]);

  await studio.visit(hash.slice(1));
  await studio.analyse();
  await expect(studio.moves).toHaveText(["e4"]);
  await studio.leaving(() => studio.press("Open it under its own rules"));
  await expect(studio.moves).toHaveText(["e4", "Nd4"]);

  await studio.tab("Library");
  await studio.press("Delete Own, as it was");
  await page.getByRole("radio", { name: "Deleted" }).check();
  await studio.press("Delete all for good");
  await studio.press("Delete");
  await expect(studio.documents).toHaveCount(0);
  await studio.tab("Play");
  await expect(studio.moves).toHaveText(["e4", "Nd4"]);
});
