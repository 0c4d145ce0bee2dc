// Abandoned work really stops. WebKit lets WebAssembly run on in a worker that was ended, until it
// calls JavaScript, and the page cannot see that. So these tests watch the browser's processes.

import { readFileSync, readdirSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "./page";

function descendants(id: string): string[] {
  const children = readdirSync(`/proc/${id}/task`).flatMap(
    (thread) => readProc(`${id}/task/${thread}/children`).match(/\d+/g) ?? [],
  );
  return [...children, ...children.flatMap(descendants)];
}

/** A thread may end at any moment, and its files go with it. */
function readProc(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, "utf8");
  } catch {
    return "";
  }
}

/** The processor time that our WebKit has spent on pages, in hundredths of a second. */
function ticks(): number {
  const stats = descendants(String(process.pid)).map((id) => readProc(`${id}/stat`).split(" "));
  const pages = stats.filter(([, name]) => name === "(WebKitWebProces)");
  expect(pages).not.toEqual([]);
  // The fields are utime and stime, in proc(5).
  return pages.reduce((sum, stat) => sum + Number(stat[13]) + Number(stat[14]), 0);
}

async function ticksInASecond(): Promise<number> {
  const before = ticks();
  await setTimeout(1000);
  return ticks() - before;
}

/** Work gets more than this, even on a crowded machine. */
const IDLE_TICKS = 3;

/** It takes minutes to find what each snake costs, so the work cannot just run out in a test. */
const SNAKES = Array.from({ length: 90 }, (_, index) => [2 * index + 3, 2 * index + 2]);
const SLOW_BOARD = `size = 200\nplayers = 3\nrules.bump = true\nsnakes = ${JSON.stringify(SNAKES)}`;

test("ten quick edits of a slow board leave nothing running", async ({ sim }) => {
  await sim.open(SLOW_BOARD);
  await sim.ask("Which snake costs most?");
  for (let pair = 0; pair < 5; pair++) {
    await sim.press("More: Players");
    await sim.press("Less: Players");
  }
  await sim.expectTexts(".result progress[value]").toHaveLength(1);
  await expect.poll(ticksInASecond).toBeGreaterThan(IDLE_TICKS);
  // Leaving the result abandons the last of its work too.
  await sim.tab("Build");
  await expect.poll(ticksInASecond).toBeLessThan(IDLE_TICKS);
});

test("Stop ends a billion games", async ({ sim }) => {
  await sim.open(SLOW_BOARD);
  await sim.ask("Simulate");
  await sim.select("Games to play at random", "A billion");
  await sim.press("Play them");
  await sim.expectText(".result .finding").not.toBe("");
  await expect.poll(ticksInASecond).toBeGreaterThan(IDLE_TICKS);
  await sim.press("Stop", ".result button");
  await sim.expectText(".result").toContain("Stopped after");
  await expect.poll(ticksInASecond).toBeLessThan(IDLE_TICKS);
});
