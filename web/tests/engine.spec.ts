// The same engine as the command's.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "./page";

const SIM = resolve("../target/debug/sim");

test("the module gives the pinned counts", async ({ sim, page }) => {
  await sim.visit();
  const pinned = JSON.parse(readFileSync("../tests/pinned-counts.json", "utf8"));
  const kernel = await page.evaluate(
    async () => (await new window.SimEngine().ask("catalogue", {})).reply?.kernel,
  );
  expect(kernel).toBe("simd128");
  for (const { board = pinned.board, more, games, turns, rolls, hits } of pinned.runs) {
    const request = {
      toml: board + more,
      seed: String(pinned.seed),
      random: 0,
      games: String(games),
    };
    const answer = await page.evaluate(async (request) => {
      const engine = new window.SimEngine();
      const answer = await engine.ask("simulate", request);
      engine.stop();
      return answer;
    }, request);
    expect(answer.refusal).toBeUndefined();
    const run = JSON.parse(answer.reply?.run ?? "");
    const found = { turns: 0, rolls: run.ledger.rolls, hits: 0 };
    for (const bin of run.distribution) found.turns += bin.turns * bin.games;
    for (const jump of run.jumps) found.hits += jump.hits;
    expect(found, more).toEqual({ turns, rolls, hits });
  }
});

for (const [name, seed] of [
  ["classic", "7"],
  ["classroom", "123"],
] as const) {
  test(`a seed gives the command's CSV files for ${name}`, async ({ sim }, info) => {
    await sim.visit();
    await sim.startFrom(name);
    const result = await sim.ask("Simulate");
    await sim.unfold("Repeat a run");
    await sim.field("Seed").fill(seed);
    await sim.button("Play them").click();
    await expect(result).toContainText(`with seed ${seed}`);
    await sim.unfold("Download these games");
    const out = info.outputPath("report");
    execFileSync(SIM, [name, "--seed", seed, "--seconds-per-turn", "10", "--bom", "--out", out], {
      stdio: "ignore",
    });
    for (const file of ["summary.csv", "turns.csv", "jumps.csv", "seats.csv"]) {
      const ours = (await sim.saved(sim.button(new RegExp(file)))).split(/[,\n]/);
      const theirs = readFileSync(`${out}/${file}`, "utf8").split(/[,\n]/);
      expect(ours.length).toBe(theirs.length);
      const isNear = (a: string, b = "") =>
        /[.e]/.test(b) && Math.abs(Number(a) / Number(b) - 1) < 1e-9;
      expect(
        ours.filter((cell, at) => cell !== theirs[at] && !isNear(cell, theirs[at])),
        file,
      ).toEqual([]);
    }
  });
}

test("the file is small, and says nothing of the machine that built it", ({ file }) => {
  const page = readFileSync(file, "latin1");
  expect(page.length).toBeLessThan(2_500_000);
  const packed = /base64,(H4sI[\w+/=]+)/.exec(page)?.[1] ?? "";
  const all = page + gunzipSync(Buffer.from(packed, "base64")).toString("latin1");
  for (const trace of [`${homedir()}/`, resolve(".."), "/registry/", "index.crates.io"]) {
    expect(all.includes(trace), trace).toBe(false);
  }
  expect(readFileSync("package-lock.json", "utf8")).not.toContain('"resolved"');
});
