// Each question gets an answer that is true of the board as it is, and nothing hangs.

import { expect, test } from "./page";

const OWN_GAMES = "The turns that the winner took, in each game that you played";

test.beforeEach(({ sim }) => sim.visit());

test("each result opens with its answer, and shows no key or p-value", async ({ sim }) => {
  await sim.ask("Is it fair?");
  await sim.button("Make it four").click();
  for (const [question, opening] of [
    ["How many turns?", "The winner takes 19.3 turns on average, about 13 minutes."],
    ["Which snake costs most?", /^The snake on \d+ costs most/],
    ["Is it fair?", "It is nearly fair."],
    ["Is it exciting?", /^The lead changes hands 3.\d times/],
    ["Where do tokens wait?", /^A token spends longest on square 99/],
  ] as const) {
    const result = await sim.ask(question);
    await expect(result.locator(".finding strong")).toHaveText(opening);
    expect(await result.innerText()).not.toMatch(/_|--|\bp =/);
  }
});

test("figures that were unfolded stay so while they follow an edit", async ({ sim }) => {
  const result = await sim.ask("How many turns?");
  await sim.unfold("All the figures");
  await expect(result).toContainText("39.2251");
  await sim.drag(79, 81);
  await expect(result.locator(".facts")).toContainText("41.9");
});

test("a player has one colour, on the board and in a chart", async ({ sim }) => {
  await sim.open('players = [{ name = "A", colour = "#123456" }, "B"]');
  const colours = [await sim.field("Colour of player 2").inputValue(), "#123456"];
  const chart = (await sim.ask("Is it exciting?")).locator("figure").first();
  for (const colour of colours)
    await expect(chart.locator(`path[stroke="${colour}"]`)).toHaveCount(2);
});

test("a slow game is simulated, with progress and Stop", async ({ sim, page }) => {
  await sim.type("Players", "3");
  await sim.tab("Rules");
  await sim.field("Landing on someone sends them to the start").check();
  await expect(page.locator(".more-answer")).toContainText("games played at random");
  const result = await sim.ask("Which snake costs most?");
  await expect(result).toContainText("games of each board, played at random");
  await sim.ask("Our own games");
  await sim.field(OWN_GAMES).fill("20, 25, 31");
  await expect(result).toContainText("games played at random took");

  const snakes = Array.from({ length: 300 }, (_, index) => [30 * index + 20, 30 * index + 11]);
  await sim.open(`size = 10000\nplayers = 3\nsnakes = ${JSON.stringify(snakes)}`);
  await sim.ask("Which snake costs most?");
  for (let times = 0; times < 5; times++) await sim.button("More: Players").click();
  await expect(result.locator("progress[value]")).toBeVisible();
  await result.getByRole("button", { name: "Stop" }).click();
  await expect(result).toContainText("Stopped.");
  // Those that stay are for edits, the answer, its snake, the sheet and the boards' pictures.
  await expect.poll(() => page.workers().length).toBeLessThanOrEqual(5);
});

test("a game that is too long to play is refused", async ({ sim }) => {
  await sim.open("size = 2\ndice = { faces = [2, 3], weights = [1, 99999999] }");
  const result = await sim.ask("Simulate");
  await sim.button("Play them").click();
  await expect(result.getByRole("alert")).toContainText("too many to simulate");
});

test("a billion games can be stopped, and say when they are out of date", async ({ sim }) => {
  const result = await sim.ask("Simulate");
  await sim.field("Games to play at random").selectOption("A billion");
  await sim.button("Play them").click();
  await expect(result).toContainText("The exact figure is 39.23");
  await sim.tab("Build");
  await sim.type("Seconds a turn", "20");
  await expect(sim.headline).toContainText("About 13 minutes");
  await sim.tab("Results");
  await sim.button("Stop").click();
  await expect(result).toContainText("Stopped after");
  await expect(result).toContainText("the board as it was");
  await sim.unfold("Download these games");
  const run = JSON.parse(await sim.saved(sim.button(/run.json/)));
  expect([run.complete, run.games > 0, run.board.seconds_per_turn]).toEqual([false, true, 10]);
});

test("the baseline is named and pictured, and is played by the same players", async ({ sim }) => {
  await sim.tab("Improve");
  await sim.field("Compare it with").selectOption("This board, as it is now");
  await expect(sim.pane).toContainText("The baseline: classic");
  await expect(sim.pane.locator(".baseline img")).toBeVisible();
  await sim.drag(79, 81);
  await expect(sim.pane).toContainText("0.5 minutes longer than the baseline: 7.0 minutes against");
  await sim.type("Players", "4");
  await expect(sim.pane).toContainText("against 12.6");
});

test("a design changes only the jumps, and is not praised once it is out of date", async ({
  sim,
}) => {
  await sim.tab("Improve");
  await sim.type("Minutes that a game should take", "5");
  await sim.button("Find a board").click();
  await expect(sim.button("Use these snakes and ladders")).toBeEnabled({ timeout: 70_000 });
  await expect(sim.pane).toContainText("does what you asked");
  await sim.button("Use these snakes and ladders").click();
  await expect(sim.headline).toContainText("About 5 minutes");
  await expect(sim.pane).toContainText("does what you asked");
  await sim.button("Undo").click();
  await sim.type("Players", "3");
  await expect(sim.pane).not.toContainText("does what you asked");
  await sim.button("Use these snakes and ladders").click();
  await expect(sim.jump("snake 87 → 24")).toHaveCount(0);
  await expect(sim.field("Players")).toHaveValue("3");
});

test("a design can leave the board's own jumps, and the old layout is kept", async ({ sim }) => {
  await sim.open("size = 48\nsnakes = [[30, 4]]");
  await sim.button("Make it longer or shorter").click();
  await sim.type("Minutes that a game should take", "4");
  await sim.field("Your own snakes and ladders").selectOption("Leave them, and add more");
  await sim.button("Find a board").click();
  await sim.button("Use these snakes and ladders").click({ timeout: 70_000 });
  await expect(sim.page.locator(".board title")).toHaveCount(7);
  await expect(sim.jump("snake 30 → 4")).toHaveCount(1);
  await sim.button("My boards").click();
  await expect(sim.dialog).toContainText("before it was given a new layout");
});

test("a class's own games get a verdict", async ({ sim }) => {
  const result = await sim.ask("Our own games");
  await sim.field(OWN_GAMES).fill("31, 18 64\n27;42");
  await expect(result).toContainText("Your 5 games took 36.4 turns");
  await sim.field(OWN_GAMES).fill("31, 18, 3");
  await expect(result).toContainText("no game on it can be won in 3 turns");
});

test("a board's figures and a run's have different names, and are marked for Excel", async ({
  sim,
}) => {
  await sim.ask("Simulate");
  await sim.unfold("Repeat a run");
  await sim.field("Seed").fill("7");
  await sim.button("Play them").click();
  await sim.unfold("Download these games");
  const played = await sim.download(sim.button(/summary.csv/));
  await sim.button("Share").click();
  await sim.unfold("for a spreadsheet");
  const solved = await sim.download(sim.dialog.getByRole("button", { name: /summary.csv/ }));
  expect([played.name, solved.name]).toEqual([
    "classic, seed 7, summary.csv",
    "classic, summary.csv",
  ]);
  expect([played.text[0], solved.text[0]]).toEqual(["\ufeff", "\ufeff"]);
});
