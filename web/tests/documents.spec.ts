// Boards are documents, and none is ever lost.

import { Sim, expect, test } from "./page";

const OWN_GAMES = "The turns that the winner took, in each game that you played";

test("a new board is made by rows and columns, and listed with its picture", async ({ sim }) => {
  await sim.visit();
  await sim.button("New").click();
  await sim.field("Name").fill("Class 1");
  await sim.field("Rows").fill("5");
  await sim.field("Squares in a row").fill("8");
  await sim.button(/^Make a board/).click();
  await expect(sim.name).toHaveValue("Class 1");
  await expect(sim.page.locator(".board title")).toHaveCount(6);
  expect(await sim.boardFile()).toContain("size = 40\ncolumns = 8");
  await sim.button("My boards").click();
  await expect(sim.card("Class 1").locator("img")).toBeVisible();
  await expect(sim.card("classic").locator("img")).toBeVisible();
});

test("a board that is renamed and adapted is kept as it was", async ({ sim }) => {
  await sim.visit();
  await sim.type("The board's name", "Class 1");
  await sim.drag(79, 81);
  await expect(sim.jump("ladder 79 → 81")).toHaveCount(1);
  await sim.name.press("End");
  await sim.name.press("Backspace");
  await sim.name.pressSequentially("2 Ash");
  await sim.drag(2, 22);
  await expect(sim.jump("ladder 2 → 22")).toHaveCount(1);
  await sim.button("My boards").click();
  await expect(sim.dialog.locator(".aside b")).toHaveText(["Class 1"]);
  await sim.button("Put back Class 1").click();
  await sim.card("Class 1").click();
  await expect(sim.name).toHaveValue("Class 1");
  await expect(sim.jump("ladder 79 → 81")).toHaveCount(1);
  await expect(sim.jump("ladder 2 → 22")).toHaveCount(0);
  expect(await sim.listed()).toEqual(["Class 1", "Class 2 Ash"]);
});

test("a duplicate leaves its original, and undo stays within a board", async ({ sim, page }) => {
  await sim.visit();
  await sim.drag(79, 81);
  await sim.button("Duplicate").click();
  await expect(sim.name).toHaveValue("classic copy");
  await expect(sim.button("Undo")).toBeDisabled();
  await sim.drag(2, 22);
  for (let times = 0; times < 3; times++) await page.keyboard.press("Control+z");
  await expect(sim.button("Redo")).toBeEnabled();
  await expect(sim.jump("ladder 79 → 81")).toHaveCount(1);
  await page.reload();
  await expect(sim.name).toHaveValue("classic copy");
  expect(await sim.listed()).toEqual(["classic", "classic copy"]);
});

test("a deleted board can be put back, even on a later visit", async ({ sim, page }) => {
  await sim.visit();
  await sim.startFrom("quiz");
  await sim.button("My boards").click();
  await sim.button("Delete quiz").click();
  await expect(sim.card("quiz")).toHaveCount(0);
  await sim.dialog.getByRole("button", { name: "Undo" }).click();
  await sim.button("Delete quiz").click();
  await expect(sim.card("quiz")).toHaveCount(0);
  await page.reload();
  await expect(sim.name).toHaveValue("classic");
  await sim.button("My boards").click();
  await sim.button("Put back quiz").click();
  await expect(sim.card("quiz")).toBeVisible();
});

async function giveItsOwn(sim: Sim) {
  await sim.type("Seconds a turn", "20");
  await sim.ask("Our own games");
  await sim.field(OWN_GAMES).fill("31, 18");
  await sim.tab("Improve");
  await sim.field("Compare it with").selectOption("The example “empty”");
  await expect(sim.pane).toContainText("The baseline: empty");
  await sim.button("Print").click();
  await sim.field("Title").fill("Oak\x7f class");
  await sim.button("Close").click();
}

async function expectItsOwn(sim: Sim, hasThem: boolean) {
  await sim.tab("Build");
  await expect(sim.field("Seconds a turn")).toHaveValue(hasThem ? "20" : "10");
  await sim.ask("Our own games");
  await expect(sim.field(OWN_GAMES)).toHaveValue(hasThem ? "31, 18" : "");
  await sim.tab("Improve");
  await expect(sim.page.getByText("The baseline: empty")).toHaveCount(hasThem ? 1 : 0);
  await sim.button("Print").click();
  await expect(sim.field("Title")).toHaveValue(hasThem ? "Oak\x7f class" : "");
  await sim.button("Close").click();
}

test("the time, games, baseline and title are the board's, and go with its link", async ({
  sim,
  page,
}) => {
  await sim.visit();
  await giveItsOwn(sim);
  await sim.startFrom("lesson");
  await expectItsOwn(sim, false);
  await sim.switchTo("classic");
  await sim.button("Share").click();
  await expect(sim.field("The link")).toHaveValue(/#board=/);
  const link = await sim.field("The link").inputValue();
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await sim.open(link.replace(/^.*#/, "file:///C:/Another computer/sim.html#"));
  await expectItsOwn(sim, true);
});

test("all boards are downloaded as one file, and restored without replacing any", async ({
  sim,
  page,
}) => {
  await sim.visit();
  await giveItsOwn(sim);
  await sim.type("The board's name", "Oak");
  await sim.startFrom("quiz");
  await sim.button("My boards").click();
  const file = await sim.saved(sim.button("Download all boards"));
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await sim.button("My boards").click();
  await sim.choose("boards.json", `\ufeff${file.replaceAll("\n", "\r\n")}`);
  await expect(sim.dialog).toContainText("2 boards were added");
  await sim.choose("boards.json", file);
  await expect(sim.dialog).toContainText("0 boards were added");
  await sim.choose("boards.json", file.slice(0, -20));
  await expect(sim.dialog.getByRole("alert")).toContainText("is damaged");
  await sim.button("Close").click();
  expect(await sim.listed()).toEqual(["Oak", "classic", "quiz"]);
  await sim.switchTo("Oak");
  await expectItsOwn(sim, true);
});

test("the page says when it is wise to keep a file", async ({ sim, page }) => {
  await sim.visit();
  await sim.drag(79, 81);
  await expect(sim.button("Undo")).toBeEnabled();
  await expect(sim.notices).toBeEmpty();
  await page.clock.setFixedTime(Date.now() + 3 * 24 * 3600 * 1000);
  await page.reload();
  await expect(sim.notices).toContainText("wise to keep a file");
  expect(await sim.saved(sim.button("Download all boards"))).toContain("[79, 81]");
  await expect(sim.notices).toBeEmpty();
});

test("what is typed is kept and used without Enter", async ({ sim, page }) => {
  await sim.visit();
  await sim.field("Name of player 1").fill("Zoë");
  await expect(sim.button("Undo")).toBeEnabled();
  await page.reload();
  await expect(sim.field("Name of player 1")).toHaveValue("Zoë");
  await sim.field("Seconds a turn").fill("25");
  expect(await sim.boardFile()).toContain("seconds_per_turn = 25");
});

test("what is typed as the tab closes is kept, however slow the device", async ({ sim, page }) => {
  await sim.visit();
  await page.evaluate(() => (Worker.prototype.postMessage = () => {}));
  await sim.field("Name of player 1").pressSequentially("Zoë ");
  await sim.field("Seconds a turn").fill("25");
  await page.reload();
  await expect(sim.field("Name of player 1")).toHaveValue(/Zoë/);
  await expect(sim.field("Seconds a turn")).toHaveValue("25");
});

test("a field that was retyped shows the next board's value", async ({ sim }) => {
  await sim.visit();
  await sim.field("Squares in all").fill("100");
  await sim.startFrom("quiz");
  await expect(sim.field("Squares in all")).toHaveValue("36");
});

test("two tabs keep to their own boards, and follow each other on one", async ({
  sim,
  context,
}) => {
  await sim.visit();
  const other = new Sim(await context.newPage(), sim.address);
  await other.visit();
  await other.drag(79, 81);
  await expect(sim.jump("ladder 79 → 81")).toHaveCount(1);
  await sim.page.bringToFront();
  await sim.drag(2, 22);
  await expect(other.jump("ladder 2 → 22")).toHaveCount(1);
  await other.page.bringToFront();
  await other.startFrom("quiz");
  await sim.page.reload();
  await expect(sim.name).toHaveValue("classic");
  expect(await sim.listed()).toEqual(["classic", "quiz"]);
});

test("a tab that has missed another's change keeps both versions", async ({ sim, context }) => {
  await sim.page.addInitScript(() => {
    for (const type of ["storage", "focus"])
      addEventListener(type, (event) => event.stopImmediatePropagation());
  });
  await sim.visit();
  const other = new Sim(await context.newPage(), sim.address);
  await other.visit();
  await other.drag(79, 81);
  await expect(other.button("Undo")).toBeEnabled();
  await sim.page.bringToFront();
  await sim.drag(2, 22);
  await expect(sim.notices).toContainText("Both versions");
  await expect(sim.jump("ladder 2 → 22")).toHaveCount(1);
  await sim.switchTo("classic");
  await expect(sim.jump("ladder 79 → 81")).toHaveCount(1);
});

for (const [state, script] of [
  [
    "forbidden",
    "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError'); } })",
  ],
  [
    "full",
    "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }",
  ],
] as const) {
  test(`storage that is ${state} is named, and the boards can still be saved`, async ({ sim }) => {
    await sim.page.addInitScript(script);
    await sim.visit();
    await sim.drag(79, 81);
    await sim.startFrom("quiz");
    await expect(sim.notices).toContainText("storage is full or forbidden");
    expect(await sim.saved(sim.button("Download all boards"))).toContain("[79, 81]");
  });
}

test("a stored board that is damaged is kept, and costs no other", async ({ sim, page }) => {
  await sim.visit();
  await page.evaluate(() => localStorage.setItem("sim.doc.damaged", '{"toml": "size = 3'));
  await page.reload();
  await sim.button("My boards").click();
  await sim.card("Could not be read").click();
  await expect(sim.field("Or paste a board, or a link to one")).toHaveValue('{"toml": "size = 3');
});
