import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

function find(variable, ...names) {
  const found = names
    .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync);
  // A browser that is missing fails its own tests, with this name in the message.
  return process.env[variable] ?? found ?? `${names[0]} (install it, or set $${variable})`;
}

export default defineConfig({
  outputDir: "../../test-results",
  reporter: "list",
  fullyParallel: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: { actionTimeout: 20_000, viewport: { width: 1400, height: 860 } },
  projects: [
    {
      name: "chromium",
      use: {
        contextOptions: { reducedMotion: "reduce" },
        launchOptions: {
          // The shell opens no window for each test, which saves much of the time.
          executablePath: find(
            "CHROMIUM",
            "chromium-headless-shell",
            "chromium",
            "chromium-browser",
            "google-chrome",
          ),
          args: ["--disable-gpu", "--disable-quic"],
        },
      },
    },
    {
      // An ordinary Firefox, driven through WebDriver BiDi, takes the main paths. Playwright is held
      // at 1.64, since later ones need a command that Firefox ESR 153 lacks.
      name: "firefox",
      grep: /@main/,
      use: {
        browserName: "firefox",
        channel: "moz-firefox",
        launchOptions: { executablePath: find("FIREFOX", "firefox-esr", "firefox") },
      },
    },
  ],
});
