import { expect, test } from "./page";

test.beforeEach(({ sim }) => sim.visit());

test("the figures follow a drag, and it can be undone and redone", async ({ sim, page }) => {
  await expect(sim.headline).toHaveText("A game takes 39.2 turns on average, about 7 minutes.");
  await sim.carry(79, 81);
  await expect(sim.headline).toContainText("41.9 turns");
  await page.mouse.up();
  await expect(sim.button("Undo")).toBeEnabled();
  await sim.drag(81, 2);
  await expect(sim.jump("snake 79 → 2")).toHaveCount(1);
  await sim.drag(79, 78);
  await expect(sim.jump("snake 78 → 2")).toHaveCount(1);
  for (let times = 0; times < 3; times++) await page.keyboard.press("Control+z");
  await expect(sim.headline).toContainText("39.2 turns");
  await sim.button("Redo").click();
  await expect(sim.jump("ladder 79 → 81")).toHaveCount(1);
});

test("an undo waits for the edit before it", async ({ sim, page }) => {
  await page.getByRole("application").focus();
  // Both keys come before the library can answer the first.
  await page.getByRole("application").evaluate((editor) => {
    editor.dispatchEvent(new KeyboardEvent("keydown", { key: "Delete" }));
    dispatchEvent(new KeyboardEvent("keydown", { key: "z", ctrlKey: true }));
  });
  await expect(sim.button("Redo")).toBeEnabled();
  await expect(sim.jump("ladder 1 → 38")).toHaveCount(1);
  await sim.button("Redo").click();
  await expect(sim.jump("ladder 1 → 38")).toHaveCount(0);
});

test("a move that the rules forbid is explained, and changes nothing", async ({ sim, page }) => {
  await sim.drag(87, 98);
  await expect(page.locator(".board").getByRole("alert")).toContainText(
    "already starts on square 98",
  );
  await sim.panel("Size, snakes and ladders");
  await sim.type("Squares", "50");
  await expect(page.locator("details").getByRole("alert")).toContainText("past the last square");
  await expect(page.getByLabel("Squares", { exact: true })).toHaveValue("100");
  await expect(sim.button("Undo")).toBeDisabled();
});

test("the keyboard alone adds, describes and removes a ladder", async ({ sim, page }) => {
  await page.getByRole("application").focus();
  for (const key of ["ArrowRight", "Space", "ArrowUp", "ArrowUp", "Space"])
    await page.keyboard.press(key);
  await expect(page.locator(".unseen")).toHaveText("Square 22, end of the ladder from 2");
  await expect(sim.button("Undo")).toBeEnabled();
  await page.keyboard.press("Delete");
  await expect(sim.jump("ladder 2 → 22")).toHaveCount(0);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true });
  test("a finger drags a snake, and a tap opens a square", async ({ sim, page }) => {
    const touch = await page.context().newCDPSession(page);
    await touch.send("Input.dispatchTouchEvent", {
      type: "touchStart",
      touchPoints: [await sim.middle(99)],
    });
    await touch.send("Input.dispatchTouchEvent", {
      type: "touchMove",
      touchPoints: [await sim.middle(3)],
    });
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expect(sim.button("Undo")).toBeEnabled();
    await expect(sim.jump("snake 99 → 3")).toHaveCount(1);
    const { x, y } = await sim.middle(99);
    await page.touchscreen.tap(x, y);
    await sim.button("Remove this snake").tap();
    await expect(sim.headline).toContainText("39.2 turns");
  });
});

test("every kind of setting reaches the board file", async ({ sim, page }) => {
  await sim.drag(4, 4);
  await sim.type("Chance", "2/3");
  await sim.type("Words at its start", "Spell it");
  await sim.drag(5, 5);
  await sim.type("Turns to miss", "2");
  await sim.panel("Players and dice");
  await sim.type("Name of seat 1", "Zoë");
  await sim.type("Players", "3");
  await sim.type("Dice", "d4");
  await sim.type("Weights of the faces", "1, 1, 2, 0.5");
  await sim.panel("House rules");
  await page.getByLabel("Overshoot").selectOption("bounce");
  await page.getByLabel("Chain").check();
  await sim.type("Again on", "4, ladder");
  await sim.type("Max turns", "500");
  await expect(page.locator(".answer")).toContainText("500");
  await sim.panel("Save and share");
  const toml = await sim.saved(sim.button("Save the board"));
  for (const part of [
    'chance = "2/3"',
    "Spell it",
    "miss = 2",
    '["Zoë", "Player 2", "Player 3"]',
    "[2, 2, 4, 1]",
    '"bounce"',
    "chain = true",
    '[4, "ladder"]',
  ]) {
    expect(toml).toContain(part);
  }
});

test("traps are named and marked", async ({ sim, page }) => {
  await sim.panel("Players and dice");
  await sim.type("Dice", "2d6");
  await expect(page.locator(".side")).toContainText("trap (99)");
  await expect(page.locator(".board .trap")).toHaveCount(1);
});

test("names and labels stay text", async ({ sim, page }) => {
  const text = "=<img src=x class=smuggled>";
  await sim.paste(
    `name = '${text}'\nplayers = ['${text}', 'B']\nsnakes = [{ from = 9, to = 2, label = '${text}' }]`,
  );
  await expect(page.locator(".name")).toHaveText(text);
  for (const title of [
    "Are the seats fair?",
    "Is it any fun?",
    "Print a sheet to play on",
    "Save and share",
  ])
    await sim.panel(title);
  await sim.settled();
  await expect(page.locator(".smuggled")).toHaveCount(0);
  expect(await sim.saved(sim.button("Save jumps.csv"))).toContain(`'${text}`);
  expect(await sim.saved(sim.button("Save report.html"))).not.toContain("<img");
  expect(await sim.saved(sim.button("Save as SVG"))).not.toContain("<img");
});
