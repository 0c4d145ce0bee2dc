// A class's own questions: putting them on the board, printing them, and playing them.

import { expect, test } from "./page";
import type { Sim } from "./page";

const LIST = "Paste two columns from a spreadsheet, or type one question to a line";
const LONG =
  "A train leaves at 9:40 and arrives at 11:15. How many minutes does the journey take us?";

test.beforeEach(({ sim }) => sim.visit());

test("a list is read as spreadsheets paste it and as people type it", async ({ page }) => {
  const two = [
    ["1, 2, then?", "3"],
    ['"To be" is by?', "Shakespeare"],
  ];
  const lists = [
    '1, 2, then?\t3\n"To be" is by?\tShakespeare',
    '\ufeffQuestion\tAnswer\r\n1, 2, then?\t3\r\n\t\r\n"""To be""\nis by?"\tShakespeare\r\n',
    '1.\t1, 2, then?\t3\n2.\t"To be" is by?\tShakespeare',
    'Answer\tTopic\tQuestion\n3\tsums\t1, 2, then?\nShakespeare\tplays\t"To be" is by?',
    'Week 3\n\nquestion,answer\n"1, 2, then?",3\n"""To be"" is by?",Shakespeare',
    'Question;Answer\n1, 2, then?;3\n"""To be"" is by?";Shakespeare',
    '1, 2, then? 3\n\n  "To be" is by? | Shakespeare  ',
  ];
  for (const list of lists) {
    const read = await page.evaluate(async (list) => {
      const engine = new window.SimEngine();
      const { reply } = await engine.ask("read_questions", { list });
      engine.stop();
      return reply?.map(({ question, answer }) => [question, answer]);
    }, list);
    expect(read, list).toEqual(two);
  }
});

test("a missing number is not taken for the end of a question", async ({ sim, page }) => {
  await sim.tab("Questions");
  await sim.field(LIST).fill("5 + ? = 7\n? × 3 = 12 | 4\n7 × 8 = ? 56");
  await expect(page.locator(".preview li")).toHaveText([
    "5 + ? = 7 no answer",
    "? × 3 = 12 4",
    "7 × 8 = ? 56",
  ]);
});

async function spread(sim: Sim, list: string, onLadders = false) {
  await sim.tab("Questions");
  await sim.field(LIST).fill(list);
  await sim.field("Put one on each ladder, to be answered before you climb").setChecked(onLadders);
  await sim.button(/^Put them on the board|^Replace/).click();
}

test("questions are spread over the squares or the ladders, on the terms given", async ({
  sim,
}) => {
  await sim.open("size = 20\nladders = [[3, 12]]");
  await sim.tab("Questions");
  await sim.field("If you are wrong").selectOption("Miss a turn");
  await spread(sim, "One?\t1\nTwo?\t2");
  await sim.type("Extra seconds spent on it", "60");
  const terms = "chance = 0.7, move = 2, otherwise = { miss = 1 }";
  expect(await sim.boardFile()).toContain(
    `{ at = 6, ${terms}, label = "One?", answer = "1", seconds = 60 },\n    { at = 15, ${terms}, label = "Two?"`,
  );
  await spread(sim, "One?\t1\nTwo?\t2", true);
  const file = await sim.boardFile();
  expect(file).toContain('{ from = 3, to = 12, label = "One?", chance = 0.7, answer = "1"');
  expect(file).not.toContain("at = 3");
  expect(file.match(/One\?"/g)).toHaveLength(1);
  await spread(sim, "Again?\n".repeat(19));
  await expect(sim.page.getByRole("alert")).toContainText("19 questions, and the board has room");
});

test("no answer leads to a snake or ladder, and lost questions are named and kept", async ({
  sim,
}) => {
  await sim.open("size = 20\ncolumns = 5\nsnakes = [[12, 3]]");
  await spread(sim, "Why?\n".repeat(13));
  const squares = sim.pane.locator(".questions b");
  await expect(squares).toHaveText("2 4 5 6 7 8 9 11 13 15 16 17 18".split(" "));
  await sim.tab("Build");
  await sim.button("Less: Squares in a row").click();
  await sim.button("Do it, and remove 3 questions").click();
  await expect(sim.field("Squares in all")).toHaveValue("16");
  await sim.button("My boards").click();
  await expect(sim.dialog).toContainText("As it was before it was made smaller");
});

test("Ctrl+P prints the sheet alone, with whole questions and the answers apart", async ({
  sim,
  page,
}) => {
  await spread(sim, `${LONG}\tNinety-five`);
  await page.evaluate(() => (window.print = () => void (document.title = "printed")));
  await sim.button("Print").click();
  await sim.field("Black and white").check();
  await sim.field("Title").fill("Class 4B");
  await page.keyboard.press("Control+p");
  await expect(page).toHaveTitle("printed");
  const pages = await page
    .locator("#sheet > svg")
    .evaluateAll((all) =>
      all.map((svg) => Array.from(svg.querySelectorAll("text"), (it) => it.textContent).join(" ")),
    );
  expect(pages).toHaveLength(2);
  expect(pages[0]).toContain("Class 4B");
  expect(pages[0]).toContain(LONG);
  expect(pages.map((text) => text.includes("Ninety-five"))).toEqual([false, true]);
  const pdf = (await page.pdf({ preferCSSPageSize: true })).toString("latin1");
  expect(pdf.match(/\/Type \/Page\b/g)).toHaveLength(2);
  const svg = await sim.saved(sim.button("Save page 1 as a picture"));
  expect(new Set(svg.match(/#[0-9a-f]{3,6}\b/g))).toEqual(new Set(["#000", "#fff"]));
});

test("a wide board prints on its side, and paper that is too small is refused", async ({
  sim,
  page,
}) => {
  await sim.open('name = "wide"\nsize = 60\ncolumns = 15');
  await expect(page.locator("#sheet")).toContainText("wide");
  const pdf = (await page.pdf({ preferCSSPageSize: true })).toString("latin1");
  expect(pdf.match(/\/MediaBox \[0 0 (\d+)\S* (\d+)/)?.slice(1, 3)).toEqual(["841", "594"]);
  expect(pdf.match(/\/Type \/Page\b/g)).toHaveLength(1);
  await sim.open("size = 1600");
  await page.keyboard.press("Control+p");
  await expect(sim.dialog.getByRole("alert")).toContainText("too small to read");
});

const ONES = 'size = 8\nplayers = ["Ash", "Bo"]\ndice.faces = [1]\n';

test("a class plays a game, answers its questions, and counts it", async ({ sim, page }) => {
  const question =
    'at = 1, chance = 0.5, move = 6, otherwise = { miss = 1 }, label = "7 × 8?", answer = "56"';
  await sim.open(`${ONES}special = [{ ${question} }]`);
  await sim.tab("Play");
  await sim.button("Fill the screen").click();
  await expect(sim.headline).toBeHidden();
  await sim.button("Roll for Ash").click();
  await expect(sim.pane).toContainText("7 × 8?");
  await expect(sim.pane).not.toContainText("56");
  await sim.button("Show the answer").click();
  await expect(sim.pane).toContainText("56");
  await sim.button(/^Right/).click();
  await expect(sim.pane).toContainText("Forward to 7!");
  await sim.button("Take that back").click();
  await sim.button(/^Wrong/).click();
  await expect(sim.pane).toContainText("You miss a turn.");
  await page.getByRole("img", { name: "The game" }).click();
  await sim.button(/^Right/).click();
  await expect(page.locator(".token").nth(1)).toHaveAttribute("data-square", "7");

  await page.reload();
  await sim.tab("Play");
  await sim.button("Ash misses a turn").click();
  await sim.button("Roll for Bo").click();
  await expect(sim.pane).toContainText("Bo wins!");
  await expect(sim.pane).toContainText("It took the winner 2 turns. That is an ordinary game");
  await sim.button("Add it to our own games").click();
  await sim.button("See it among our own games").click();
  await expect(sim.pane).toContainText("Your 1 game took 2.0 turns");
});

test("a right answer climbs a ladder and escapes a snake", async ({ sim }) => {
  const jumps =
    "ladders = [{ from = 1, to = 4, chance = 0.01 }]\nsnakes = [{ from = 5, to = 2, chance = 0.99 }]";
  await sim.open(`size = 8\ndice.faces = [1]\n${jumps}`);
  await sim.tab("Play");
  for (const square of ["4", "5"]) {
    await sim.button("Roll for Player 1").click();
    await sim.button(/^Right/).click();
    await expect(sim.pane).toContainText("Right!");
    await expect(sim.page.locator(".token")).toHaveAttribute("data-square", square);
  }
});

test("a game that is played to the last has its minutes, and names its winner", async ({ sim }) => {
  await sim.open('size = 30\nplayers = ["A", "B", "C"]\ndice.faces = [1]\nrules.finish = "last"');
  await expect(sim.headline).toContainText("About 15 minutes");
  await sim.tab("Play");
  await sim.unfold("Watch a game");
  await sim.button("Skip to the end").click();
  await expect(sim.pane).toContainText("A wins! Then B, then C.");
});
