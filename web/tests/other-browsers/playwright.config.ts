// Playwright drives only its own builds of Firefox and WebKit. Here it just runs the tests, and
// WebDriver drives the browsers that Debian has.

import { defineConfig } from "@playwright/test";
import type { Options } from "./page";

export default defineConfig<object, Options>({
  testMatch: "*.webdriver.ts",
  outputDir: "../../test-results/other-browsers",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  workers: 1,
  reporter: "line",
  // Only WebKit lets a worker that was ended run on, and its driver cannot print.
  projects: [
    { name: "firefox", use: { kind: "firefox" }, testIgnore: "stopping.*" },
    { name: "webkit", use: { kind: "webkit" }, testIgnore: "printing.*" },
  ],
});
