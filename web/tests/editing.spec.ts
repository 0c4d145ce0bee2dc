// Changing the board with a mouse and the keyboard.

import { expect, test } from "./page";

test.beforeEach(({ sim }) => sim.visit());

test("the answer follows a drag, and it can be undone and redone", async ({ sim, page }) => {
  await expect(sim.headline).toContainText("About 7 minutes for");
  await expect(page.locator(".more-answer")).toContainText(
    "9 games in 10 are over in 12 minutes. The snake on 87 adds most time.",
  );
  await sim.carry(99, 3);
  await expect(sim.headline).toContainText("About 8 minutes");
  await expect(page.locator(".distribution path.before")).toHaveCount(1);
  await page.mouse.up();
  await sim.drag(3, 22);
  await expect(sim.jump("snake 99 → 22")).toHaveCount(1);
  await sim.drag(99, 97);
  await expect(sim.jump("snake 97 → 22")).toHaveCount(1);
  for (let times = 0; times < 3; times++) await page.keyboard.press("Control+z");
  await expect(sim.button("Undo")).toBeDisabled();
  await sim.button("Redo").click();
  await expect(sim.jump("snake 99 → 3")).toHaveCount(1);
});

test("an undo waits for the edit before it", async ({ sim }) => {
  await sim.editor.focus();
  // Both keys come before the library can answer the first.
  await sim.editor.evaluate((editor) => {
    editor.dispatchEvent(new KeyboardEvent("keydown", { key: "Delete" }));
    dispatchEvent(new KeyboardEvent("keydown", { key: "z", ctrlKey: true }));
  });
  await expect(sim.button("Redo")).toBeEnabled();
  await expect(sim.jump("ladder 1 → 38")).toHaveCount(1);
});

test("a snake stays a snake, and a jump is carried by its body", async ({ sim, page }) => {
  await sim.open('snakes = [{ from = 55, to = 35, label = "Late" }]\nladders = [[8, 48]]');
  await sim.drag(55, 15);
  await expect(page.locator(".board").getByRole("alert")).toContainText("A snake goes down");
  await expect(sim.jump("snake 55 → 35")).toHaveCount(1);
  await sim.drag(28, 29);
  await expect(sim.jump("ladder 9 → 49")).toHaveCount(1);
  await expect(page.locator(".board title")).toHaveCount(2);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a board that cannot shrink offers to remove what does not fit", async ({ sim, page }) => {
  await sim.type("Rows", "5");
  await expect(page.getByRole("alert")).toContainText("not everything fits");
  await expect(sim.field("Rows")).toHaveValue("10");
  await sim.button("Do it, and remove 7 snakes and 4 ladders").click();
  await expect(sim.field("Squares in all")).toHaveValue("50");
  await expect(sim.field("Squares in a row")).toHaveValue("10");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await sim.button("Undo").click();
  await expect(sim.jump("snake 98 → 78")).toHaveCount(1);
});

test("the keyboard alone edits the board, and never loses its place", async ({ sim, page }) => {
  await sim.editor.focus();
  for (const key of ["ArrowRight", "Space", "ArrowUp", "ArrowUp", "Space"])
    await page.keyboard.press(key);
  await expect(page.locator(".board .unseen")).toHaveText("Square 22, end of the ladder from 2");
  for (const close of ["Escape", "Done"]) {
    await page.keyboard.press("Enter");
    await expect(sim.field("Its foot is on")).toBeFocused();
    if (close === "Done") await page.keyboard.press("Shift+Tab");
    await page.keyboard.press(close === "Done" ? "Enter" : close);
    await expect(page.locator(".inspector")).toHaveCount(0);
    await expect(sim.editor).toBeFocused();
  }
  await page.keyboard.press("Delete");
  await expect(sim.jump("ladder 2 → 22")).toHaveCount(0);
});

test("players keep their names, whatever is done to their number", async ({ sim, page }) => {
  await sim.type("Players", "4");
  await sim.field("Name of player 4").fill("Zoë");
  await sim.type("Players", "four");
  await expect(page.getByRole("alert")).toContainText("Type a whole number from 1 to 1,000");
  await expect(sim.field("Players")).toHaveValue("4");
  await sim.type("Players", "2");
  await expect(sim.field("Name of player 4")).toHaveCount(0);
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.reload();
  await sim.button("More: Players").click();
  await sim.button("More: Players").click();
  await expect(sim.field("Name of player 4")).toHaveValue("Zoë");
});

test("a loaded die stays loaded when the dice are changed", async ({ sim }) => {
  await sim.tab("Rules");
  await sim.unfold("a loaded die");
  await sim.type("Weight of face 6", "3");
  await sim.button("More: Number of dice").click();
  await sim.button("More: Sides").click();
  expect(await sim.boardFile()).toContain("sides = 7\nweights = [1, 1, 1, 1, 1, 3, 1]\ncount = 2");
});

test("every house rule can be set, in words", async ({ sim, page }) => {
  await sim.tab("Rules");
  const group = (name: string) => page.getByRole("group", { name });
  await sim.field("When a roll is too much to finish").selectOption("Spin again if it is too much");
  await sim.field("When someone wins").selectOption("We play on for second and third");
  await sim.field("We stop after so many turns each").check();
  await sim.type("Turns each", "500");
  await sim.field("You win before the last square").check();
  await group("You get another roll for").getByRole("button", { name: "6" }).click();
  await sim.button("a ladder").click();
  await sim.field("On a third six in a row").selectOption("Three sixes cancel your turn");
  await group("To start, you need").getByRole("button", { name: "5" }).click();
  await sim.field("The roll that starts you only puts you on a set square").check();
  await sim.type("That square", "3");
  await sim.type("We start on square", "2");
  await sim.field("Landing on someone sends them to the start").check();
  await sim.field("If you land on someone, you change places").check();
  await sim.field("You can't land on someone").check();
  await sim.field("If a ladder ends on a snake, you take both").check();
  expect((await sim.boardFile()).split("[rules]\n")[1]?.trim().split("\n")).toEqual([
    "start = 2",
    'overshoot = "reroll"',
    "chain = true",
    "enter_on = [5]",
    'again_on = [6, "ladder"]',
    'three_in_a_row = "cancel"',
    "bump = false",
    'finish = "last"',
    "max_turns = 500",
    "enter_at = 3",
    "swap = false",
    "block = true",
    "goal = 99",
  ]);
  expect(await sim.pane.innerText()).not.toMatch(/[_=]|overshoot|bump/);
});

test("every setting of a square, a jump and the dice reaches the board file", async ({ sim }) => {
  await sim.click(4);
  await sim.field("Climb if you answer correctly").check();
  await sim.field("Question").fill("Spell it");
  await sim.type("Chance of a right answer, in %", "66.7");
  await sim.field("If you are wrong at a ladder").selectOption("Miss a turn");
  await sim.type("Its foot is on", "5");
  await sim.click(20);
  await sim.field("If you land here").selectOption("Go back");
  await sim.type("Squares back", "3");
  await sim.tab("Rules");
  await sim.button("More: Number of dice").click();
  await sim.field("Throw the dice, and").selectOption("Pick one");
  await sim.unfold("different numbers of sides");
  await sim.type("Sides of die 2", "4");
  await sim.click(9);
  await sim.field("You don't have to climb").check();
  const file = await sim.boardFile();
  for (const part of [
    '{ from = 5, to = 14, label = "Spell it", chance = "2/3", seconds = 15 }',
    "{ from = 9, to = 31, optional = true }",
    "special = [{ at = 5, miss = 1 }, { at = 20, move = -3 }]",
    'sides = [6, 4]\ncombine = "choose"',
  ]) {
    expect(file).toContain(part);
  }
});

test("a refusal is in the page's words, and offers its remedy", async ({ sim, page }) => {
  await sim.tab("Rules");
  await sim
    .field("When a roll is too much to finish")
    .selectOption("Any roll that gets there wins");
  await sim.field("You win before the last square").click();
  await expect(page.getByRole("alert")).toContainText("“Any roll that gets there wins” puts");
  await sim.button(/^Do it/).click();
  await expect(sim.field("The square that wins")).toHaveValue("99");
});

test("no refusal or warning of an edit quotes a file's keys", async ({ page }) => {
  const clashes = [
    ["again_on=6", "three_in_a_row=cancel", "optional_ladders=true"],
    ["enter_at=3"],
    ["enter_on=6", "enter_at=100"],
    ["enter_on=9"],
    ["again_on=9,doubles"],
    ["again_on=1,2,3,4,5,6", "dice=2,4,6"],
    ["chain=true", "optional_ladders=true"],
    ["chain=true", "add_jump=38:1"],
    ["optional_ladders=true", "ladder_chance=0.5"],
    ["at=5,5", "bump=true"],
    ["at=100"],
    ["overshoot=win", "goal=99"],
    ["dice=2d6", "optional_ladders=true"],
    ["size=50"],
  ];
  const told = await page.evaluate(async (all) => {
    const engine = new window.SimEngine();
    const toml = (await engine.ask("catalogue", {})).reply?.boards[0]?.text ?? "";
    const texts = [];
    for (const settings of all) {
      const edits = settings.map((text) => {
        const [key = "", value = ""] = text.split("=");
        return { change: "setting", key, value } as const;
      });
      const { reply, refusal } = await engine.ask("edit", { toml, edits });
      const problems = refusal?.problems.map(({ cause, remedy }) => `${cause}; ${remedy}`);
      texts.push((problems ?? reply?.warnings ?? []).join(" "));
    }
    return texts;
  }, clashes);
  for (const text of told) {
    expect(text).not.toBe("");
    expect(text).not.toMatch(/[_=`]|\b(overshoot|chain|bump|optional)\b/);
  }
});

test("a trap is named and marked, until it is gone", async ({ sim, page }) => {
  await sim.tab("Rules");
  await sim.button("More: Number of dice").click();
  await expect(sim.notices).toContainText("trap (99)");
  await expect(sim.headline).toContainText(/Only \d+% of games finish/);
  await expect(page.locator(".board .trap")).toHaveCount(1);
  await sim.button("Mend it with “You bounce back”").click();
  await expect(sim.notices).not.toContainText("trap");
});

test("names and labels stay text", async ({ sim, page }) => {
  const text = "=<img src=x class=smuggled>";
  await sim.open(
    `name = '${text}'\nplayers = ['${text}', 'B']\nsnakes = [{ from = 9, to = 2, label = '${text}' }]`,
  );
  await expect(sim.name).toHaveValue(text);
  for (const question of ["Is it fair?", "Is it exciting?"]) {
    await expect(await sim.ask(question)).toContainText("<img");
    await expect(page.locator(".smuggled")).toHaveCount(0);
  }
  await expect(page.locator("#sheet")).toContainText(text);
  await expect(page.locator(".smuggled")).toHaveCount(0);
  await sim.button("Share").click();
  await sim.unfold("for a spreadsheet");
  expect(await sim.saved(sim.button(/jumps.csv/))).toContain(`'${text}`);
  expect(await sim.saved(sim.button(/report.html/))).not.toContain("<img");
});
