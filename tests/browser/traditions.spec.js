import { expect, test } from "./studio.js";

async function characters(page, selector) {
  const links = await page
    .locator(selector)
    .evaluateAll((all) => all.map((it) => it.getAttribute("src") ?? it.getAttribute("href")));
  expect(links.length).toBeGreaterThan(0);
  return [...new Set(decodeURIComponent(links.join()).match(/\p{Script=Han}/gu))].sort().join("");
}

// Stands in for the fonts of the machine: every character has a glyph, or none has.
function withFont(page, hasFont) {
  return page.addInitScript((hasFont) => {
    OffscreenCanvasRenderingContext2D.prototype.measureText = (text) => ({
      width: hasFont && text !== "\u0378" ? 32 : 19,
    });
  }, hasFont);
}

test("shogi shows its characters until pictures are chosen @main", async ({ studio, page }) => {
  await withFont(page, true);
  await studio.open("shogi");
  await expect(studio.status).toContainText("Sente to move");
  await expect(page.getByRole("gridcell", { name: "e9, gote king" })).toBeVisible();
  expect(await characters(page, ".board .figure")).toBe([..."歩香桂銀金角飛玉王"].sort().join(""));
  await page.getByRole("radio", { name: "Pictures" }).check();
  expect(await characters(page, ".figure, .diagram image")).toBe("");
  await studio.visit("play/janggi");
  await page.reload();
  await expect(studio.status).toContainText("Cho to move");
  expect(await characters(page, ".board .figure")).toBe("");
  await page.getByRole("radio", { name: "Characters" }).check();
  expect(await characters(page, ".board .figure")).toContain("楚");
});

test("pictures stand in where the font is missing", async ({ studio, page }) => {
  await withFont(page, false);
  await studio.open("xiangqi");
  await expect(page.locator(".card")).toContainText("pictures stand in");
  expect(await characters(page, ".figure")).toBe("");
});

test("the gallery opens on a short choice, and knows other names", async ({ studio, page }) => {
  await studio.open();
  await studio.tab("Games");
  const titles = page.locator(".tiles strong");
  await expect(titles.first()).toHaveText("Chess");
  await expect(page.locator(".tiles img").first()).toHaveAttribute("src", /^data:image\/svg/);
  expect(await titles.count()).toBeLessThan(30);
  const japan = page.locator(".families section", { hasText: "Japanese chess" });
  await expect(japan.locator("strong").first()).toHaveText("Shogi");
  for (const [words, title] of [
    ["chinese", "Xiangqi"],
    ["japanese", "Shogi"],
    ["장기", "Janggi"],
    ["bird shogi", "Tori shogi"],
  ]) {
    await page.getByLabel("Search games").fill(words);
    await expect(titles.first()).toHaveText(title, { ignoreCase: true });
  }
  await page.getByLabel("Search games").fill("");
  await page.getByRole("button", { name: /All \d+ games/ }).click();
  expect(await titles.count()).toBeGreaterThan(100);
});
