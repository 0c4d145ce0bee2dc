import { defineConfig } from "@playwright/test";
import { chromiumPath } from "./tests/browser.js";

export default defineConfig<{ file: string }>({
  testDir: "tests",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  workers: 1,
  reporter: "line",
  use: {
    viewport: { width: 1280, height: 800 },
    launchOptions: { executablePath: chromiumPath() },
  },
  // The page that build.sh last made from the source, and the one that is committed, of which the main uses will do.
  projects: [
    { name: "built", use: { file: "dist/index.html" } },
    {
      name: "committed",
      use: { file: "sim.html" },
      testMatch: /(engine|questions|released)\.spec/,
    },
  ],
});
