// What the first version of the page stored, and a link that it made. Never change the samples: every version must open them.

import { readFileSync } from "node:fs";
import { expect, test } from "./page";

const SAMPLES = "../tests/samples/page-1";
const stored: Record<string, string> = JSON.parse(readFileSync(`${SAMPLES}/storage.json`, "utf8"));

/** The board file without its time, which that version kept apart. */
function untimed(file: string) {
  return file.replace(/^seconds_per_turn = .*\n/m, "").replace(/\n# For sim's page.*\n/, "");
}

test("its boards, time, baseline and games open whole, and only once", async ({ sim, page }) => {
  await sim.visit();
  await page.evaluate((items) => {
    localStorage.clear();
    for (const [key, text] of Object.entries(items)) localStorage.setItem(key, text);
  }, stored);
  await page.reload();
  await expect(sim.name).toHaveValue("Zoë’s class");
  await expect(sim.field("Seconds a turn")).toHaveValue("12.5");
  const added = /^(swap|block) = false\n/gm;
  expect(untimed(await sim.boardFile()).replace(added, "")).toBe(stored["sim.board"]);
  await expect(await sim.ask("Our own games")).toContainText("Your 3 games took 9.3 turns");
  await sim.tab("Improve");
  await expect(sim.pane).toContainText("The baseline: classroom");

  await sim.switchTo("Year 3. Oak");
  const earlier = Object.keys(stored).find((key) => key.startsWith("sim.earlier.")) ?? "";
  const file = await sim.boardFile();
  expect(untimed(file).replace(added, "")).toBe(stored[earlier]);
  expect(file).toContain("seconds_per_turn = 12.5");

  await page.reload();
  expect(await sim.listed()).toEqual(["Year 3. Oak", "Zoë’s class"]);
  const left = await page.evaluate(() => ({ ...localStorage }));
  expect(left).toMatchObject(stored);
});

test("its link opens whole", async ({ sim }) => {
  await sim.visit(sim.address + readFileSync(`${SAMPLES}/link.txt`, "utf8").trim());
  await expect(sim.name).toHaveValue("Zoë’s class");
  const file = untimed(await sim.boardFile());
  expect(file.replace(/^(swap|block) = false\n/gm, "")).toBe(stored["sim.board"]);
});
