import { AxeBuilder } from "@axe-core/playwright";
import { expect, test } from "./page";

test.beforeEach(({ sim }) => sim.visit());

test("each question gets its answer", async ({ sim }) => {
  await expect(await sim.panel("How long does it take?")).toContainText("39.2251");
  await expect(await sim.panel("What does each jump do?")).toContainText(
    "ladder from 80 to 100 matters most",
  );
  await expect(await sim.panel("Where is the time spent?")).toContainText("longest on square 99");
  const seats = await sim.panel("Are the seats fair?");
  await sim.button("Make it four").click();
  await expect(seats).toContainText("Player 1 wins most, 26.0");
  await expect(await sim.panel("Is it any fun?")).toContainText("The lead changes hands 3.7 times");
});

test("a game too large to solve is simulated, and one too long to play is refused", async ({
  sim,
  page,
}) => {
  await sim.paste("size = 100\nplayers = 5\nrules.bump = true");
  await expect(page.locator(".side")).toContainText("too large to solve exactly");
  await sim.paste("size = 2\ndice = { faces = [2, 3], weights = [1, 99999999] }");
  const panel = await sim.panel("Simulate");
  await sim.button("Play them").click();
  await expect(panel.getByRole("alert")).toContainText("too many to simulate");
  await sim.startFrom("classic");
  await expect(sim.headline).toContainText("39.2 turns");
});

test("a billion games show their progress, leave the page working, and can be stopped", async ({
  sim,
  page,
}) => {
  const panel = await sim.panel("Simulate");
  await page.getByLabel("Games", { exact: true }).selectOption("a billion");
  await sim.button("Play them").click();
  await expect(panel).toContainText("INCOMPLETE");
  await sim.drag(79, 81);
  await expect(sim.headline).toContainText("41.9 turns");
  await sim.button("Stop").click();
  await expect(panel).toContainText("Stopped after");
  const run = JSON.parse(await sim.saved(sim.button("Save run.json")));
  expect([run.complete, run.games > 0, run.board.ladders.length]).toEqual([false, true, 9]);
});

test("one game is played out on the board", async ({ sim, page }) => {
  await sim.startFrom("family");
  const panel = await sim.panel("Watch one game");
  await sim.type("Seed of the game", "7");
  await sim.button("New game").click();
  await expect(panel).toContainText("Dice Outcome");
  await sim.button("To the end").click();
  await expect(panel).toContainText("has Won");
  await expect(page.locator(".token").first()).toBeVisible();
});

test("an edited board is compared with its baseline", async ({ sim }) => {
  const panel = await sim.panel("Compare with a baseline");
  await sim.button("Keep this board as the baseline").click();
  await sim.drag(79, 81);
  await expect(panel).toContainText(/our board is 2\.72\d+ turns longer than the baseline/);
});

test("the designer finds a board that can then be edited", async ({ sim }) => {
  const panel = await sim.panel("Design a board for me");
  await sim.button("Find a board").click();
  await expect(panel).toContainText("meets every wish");
  await sim.button("Use this board").click();
  await expect(sim.headline).toContainText("about 5 minutes");
  await sim.button("Undo").click();
  await expect(sim.headline).toContainText("39.2 turns");
});

test("a class's own games get a verdict", async ({ sim, page }) => {
  const panel = await sim.panel("Check your own games");
  const games = page.getByLabel("The turns that the winner took");
  await games.fill("31, 18 64\n27;42");
  await expect(panel).toContainText("Your 5 games took 36.4 turns");
  await games.fill("31, 18, 3");
  await expect(panel).toContainText("no game on it can be won in 3 turns");
});

test("the sheet prints alone on one page, without colour if asked", async ({ sim, page }) => {
  await sim.panel("Print a sheet to play on");
  await sim.type("Title", "Class 4B");
  await page.getByLabel("Black and white").check();
  await sim.settled();
  const svg = await sim.saved(sim.button("Save as SVG"));
  expect(svg).toContain(">Class 4B<");
  expect(new Set(svg.match(/#[0-9a-f]{3,6}\b/g))).toEqual(new Set(["#000", "#fff"]));
  const pdf = (await page.pdf({ preferCSSPageSize: true })).toString("latin1");
  expect(pdf.match(/\/Type \/Page\b/g)).toHaveLength(1);
});

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 360],
] as const) {
  test(`every view is accessible and fits, in ${colorScheme} at ${width} pixels`, async ({
    sim,
    page,
  }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.setViewportSize({ width, height: 800 });
    await sim.startFrom("classroom");
    await sim.drag(4, 4);
    for (const summary of await page.locator("summary").all()) await summary.click();
    await sim.button("Add a wish").click();
    await sim.button("Play them").click();
    await expect(page.getByText("Played in")).toBeVisible();
    await sim.settled();
    const faults = async () => {
      const { violations } = await new AxeBuilder({ page }).analyze();
      return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`);
    };
    expect(await faults()).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
      width,
    );
    await sim.button("Open").click();
    expect(await faults()).toEqual([]);
  });
}
