// The browser's own Print gives the sheet and nothing else. Poppler's tools read the PDF.

import { execFileSync } from "node:child_process";
import { Command } from "selenium-webdriver/lib/command.js";
import { expect, test } from "./page";
import type { Sim } from "./page";

/** The words on each page, and whether that page is on its side. */
async function print({ driver }: Sim) {
  const base64: unknown = await driver.execute(new Command("printPage"));
  const input = Buffer.from(String(base64), "base64");
  const report = execFileSync("pdftotext", ["-bbox", "-", "-"], { input, encoding: "utf8" });
  const pages = report.matchAll(/<page width="(.*?)" height="(.*?)">(.*?)<\/page>/gs);
  return Array.from(pages, ([, width, height, words = ""]) => ({
    isLandscape: Number(width) > Number(height),
    words: words.replace(/(\s|<.*?>)+/g, " "),
  }));
}

test("a quiz prints upright, with its answers on a second page", async ({ sim }) => {
  await sim.tab("Questions");
  await sim.paste("Paste two columns", "Which is the longest river in the whole of Africa?\tNile");
  await sim.press("Put them on the board");
  await sim.expectText("#sheet").toContain("Nile");
  const pages = await print(sim);
  expect(pages.map((page) => page.isLandscape)).toEqual([false, false]);
  expect(pages.map((page) => page.words.includes("Nile"))).toEqual([false, true]);
  expect(pages[0]?.words).toContain("Africa?");
  expect(pages[0]?.words).not.toContain("My boards");
});

test("a wide board prints on its side, on one page", async ({ sim }) => {
  await sim.open('name = "Panorama"\nsize = 60\ncolumns = 15');
  await sim.expectText("#sheet").toContain("Panorama");
  expect(await print(sim)).toEqual([
    { isLandscape: true, words: expect.stringContaining("Panorama") },
  ]);
});
