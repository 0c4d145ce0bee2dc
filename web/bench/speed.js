// Times web/sim.html in Chromium: a million games against the plain loop in JavaScript, and how soon the figures follow an edit. The two sides take turns, and each keeps its best time.

import { chromium } from "@playwright/test";
import { chromiumPath } from "../tests/browser.js";

/** Runs in the page.
 * @returns {Promise<{ plain: number, ours: number }>} milliseconds for a million games */
async function timeGames() {
  const GAMES = 1_000_000;
  const engine = new window.SimEngine();
  const toml = (await engine.ask("catalogue", {})).reply?.boards[0]?.text ?? "";
  const opened = await engine.ask("open", { name: "" }, { file: new TextEncoder().encode(toml) });
  const ends = Uint8Array.from({ length: 101 }, (_, square) => square);
  for (const { from, to } of opened.reply?.board?.jumps ?? []) ends[from] = to;

  /** The obvious program, with the same tallies.
   * @returns {Uint32Array[]} */
  function plainLoop() {
    const games = new Uint32Array(2000);
    const hits = new Uint32Array(101);
    for (let game = 0; game < GAMES; game++) {
      let square = 0;
      let turns = 0;
      while (square !== 100) {
        const next = square + 1 + Math.floor(Math.random() * 6);
        turns++;
        if (next > 100) continue;
        square = ends[next] ?? 0;
        if (square !== next) hits[next] = (hits[next] ?? 0) + 1;
      }
      games[turns] = (games[turns] ?? 0) + 1;
    }
    return [games, hits];
  }

  let plain = Infinity;
  let ours = Infinity;
  for (let pass = 0; pass < 15; pass++) {
    let began = performance.now();
    plainLoop();
    plain = Math.min(plain, performance.now() - began);
    began = performance.now();
    const { reply } = await engine.ask("simulate", {
      toml,
      seed: "1",
      random: 0,
      games: String(GAMES),
    });
    if (!reply) throw new Error("the games were refused");
    ours = Math.min(ours, performance.now() - began);
  }
  return { plain, ours };
}

/** Runs in the page. Each edit adds or removes a ladder by the keyboard.
 * @param {number} foot a square in the bottom row, which is plain, as is the one above it
 * @returns {Promise<number[]>} milliseconds from each key to the new curve */
async function timeEdits(foot) {
  const board = document.querySelector(".board > svg");
  const curve = document.querySelector(".distribution path.now");
  if (!board || !curve) throw new Error("the page has no board");
  /** @param {string} key */
  const press = (key) => board.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const rest = () => new Promise((resolve) => setTimeout(resolve, 100));
  /** @type {number[]} */
  const times = [];
  /** @param {string} key */
  async function timed(key) {
    const changed = new Promise((resolve, reject) => {
      new MutationObserver(resolve).observe(curve ?? document, { attributes: true });
      setTimeout(() => reject(new Error(`the curve did not follow ${key}`)), 5000);
    });
    const began = performance.now();
    press(key);
    await changed;
    times.push(performance.now() - began);
    await rest();
  }

  // By way of Start to the foot.
  for (let times = 0; times < 10; times++) ["ArrowDown", "ArrowLeft"].forEach(press);
  press("ArrowUp");
  for (let square = 1; square < foot; square++) press("ArrowRight");
  for (let pass = 0; pass < 20; pass++) {
    press(" ");
    await timed("ArrowUp");
    press(" ");
    await rest();
    await timed("Delete");
    press("ArrowDown");
  }
  return times;
}

const browser = await chromium.launch({ executablePath: chromiumPath() });
const page = await browser.newPage();
await page.goto(new URL("../sim.html", import.meta.url).href);
await page.getByText("About 7 minutes").waitFor();
/** @param {number} foot
 * @returns {Promise<string>} */
async function edits(foot) {
  const times = (await page.evaluate(timeEdits, foot)).toSorted((a, b) => a - b);
  const [median, worst] = [times[times.length / 2], times.at(-1)].map((time) => time?.toFixed(0));
  return `${median} ms at the median, and ${worst} ms at worst`;
}
const onClassic = await edits(3);
// A board with questions has its minutes simulated after every edit.
await page.getByRole("button", { name: "New", exact: true }).click();
await page.getByRole("button", { name: /^quiz/ }).click();
await page.getByRole("dialog").waitFor({ state: "detached" });
await page.locator(".distribution path.now").waitFor();
const onQuiz = await edits(1);
const { plain, ours } = await page.evaluate(timeGames);
await browser.close();

console.log(`A million classic games with their report: ${ours.toFixed(1)} ms`);
console.log(
  `The plain loop in JavaScript: ${plain.toFixed(0)} ms, which is ${(plain / ours).toFixed(1)} times as long`,
);
console.log(`From an edit to its figures, on the classic board: ${onClassic}`);
console.log(`On the quiz, with four players: ${onQuiz}`);
