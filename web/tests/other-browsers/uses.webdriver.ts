// The main uses of the page. The tests in Chromium go into the details.

import { readFileSync } from "node:fs";
import { WINDOW } from "./browsers";
import { ADDRESS, expect, test } from "./page";
import type { Sim } from "./page";

const NAME = "The board's name";
const SAMPLES = "../tests/samples/page-1";

test("the answer follows a drag, which can be undone", async ({ sim }) => {
  await sim.expectText(".headline").toContain("About 7 minutes");
  await sim.drag(99, 3);
  await sim.expectJumps().toContain("snake 99 → 3");
  await sim.expectText(".headline").toContain("About 8 minutes");
  await sim.press("Undo");
  await sim.expectJumps().not.toContain("snake 99 → 3");
  await sim.expectText(".headline").toContain("About 7 minutes");
});

test("a new board takes pasted questions, and is there after a reload", async ({ sim }) => {
  await sim.press("New");
  await sim.type("Name", "Class 1");
  await sim.type("Rows", "5");
  await sim.type("Squares in a row", "8");
  await sim.finish("Make a board");
  await sim.expectValue("Squares in all").toBe("40");
  await sim.tab("Questions");
  await sim.paste("Paste two columns", "Zoë?\tYes\r\n7×8?\t56\r\n");
  await sim.press("Put them on the board");
  await sim.expectText(".board").toContain("7×8?");
  await sim.reload();
  await sim.expectValue(NAME).toBe("Class 1");
  await sim.expectText(".board").toContain("Zoë?");
  await sim.expectText(".board").toContain("7×8?");
});

test("a duplicate leaves its original, and can be deleted and put back", async ({ sim }) => {
  await sim.press("Duplicate");
  await sim.expectValue(NAME).toBe("classic copy");
  await sim.drag(79, 81);
  await sim.expectJumps().toContain("ladder 79 → 81");
  await sim.press("My boards");
  await sim.press("Delete classic copy");
  await sim.expectTexts("dialog .card b").toEqual(["classic"]);
  await sim.reload();
  await sim.expectValue(NAME).toBe("classic");
  await sim.expectJumps().not.toContain("ladder 79 → 81");
  await sim.press("My boards");
  await sim.press("Put back classic copy");
  await sim.finish("classic copy");
  await sim.expectJumps().toContain("ladder 79 → 81");
});

/**
 * At a file: address, WebKit may not tell a tab of another's change, so the page looks when it gets
 * the focus. There is no window manager here to give it that.
 */
async function comeBack(sim: Sim, tab: string, jump: string) {
  await sim.driver.switchTo().window(tab);
  async function focusAndLook() {
    await sim.driver.executeScript(() => dispatchEvent(new Event("focus")));
    return (await sim.texts(".board title")).join();
  }
  await expect.poll(focusAndLook).toContain(jump);
}

test("two tabs do not overwrite each other", async ({ sim, driver }) => {
  const first = await driver.getWindowHandle();
  // WebKitGTK's driver cannot move the mouse in a second tab of one window.
  await driver.switchTo().newWindow("window");
  const second = await driver.getWindowHandle();
  await driver.manage().window().setRect(WINDOW);
  await sim.visit();
  await sim.drag(79, 81);
  await sim.expectJumps().toContain("ladder 79 → 81");

  await comeBack(sim, first, "ladder 79 → 81");
  await sim.drag(2, 22);
  await sim.expectJumps().toContain("ladder 2 → 22");

  await comeBack(sim, second, "ladder 2 → 22");
  await sim.press("New");
  await sim.finish("quiz");
  await sim.expectValue(NAME).toBe("quiz");
  await driver.close();

  await driver.switchTo().window(first);
  await sim.reload();
  await sim.expectValue(NAME).toBe("classic");
  await sim.expectJumps().toContain("ladder 79 → 81");
  await sim.expectJumps().toContain("ladder 2 → 22");
  await sim.expectBoards(["classic", "quiz"]);
});

test("a link opens where its board is not stored", async ({ sim, driver }) => {
  await sim.drag(79, 81);
  await sim.type("Seconds a turn", "20");
  await sim.press("Share");
  await sim.expectValue("The link").toContain("#board=");
  const link = await sim.field("The link").getProperty("value");
  await sim.store({});
  await driver.get("about:blank");
  await sim.visit(link);
  await sim.expectJumps().toContain("ladder 79 → 81");
  await sim.expectValue("Seconds a turn").toBe("20");
});

test("what the first version stored opens, and so does its link", async ({ sim, driver }) => {
  await sim.store(JSON.parse(readFileSync(`${SAMPLES}/storage.json`, "utf8")));
  await sim.reload();
  await sim.expectValue(NAME).toBe("Zoë’s class");
  await sim.expectValue("Seconds a turn").toBe("12.5");
  await sim.ask("Our own games");
  await sim.expectText(".result").toContain("Your 3 games took 9.3 turns");
  await sim.expectBoards(["Year 3. Oak", "Zoë’s class"]);

  await sim.store({});
  await driver.get("about:blank");
  await sim.visit(ADDRESS + readFileSync(`${SAMPLES}/link.txt`, "utf8").trim());
  await sim.expectValue(NAME).toBe("Zoë’s class");
});

test("a class plays a game, with a wrong answer and a right one", async ({ sim }) => {
  await sim.open(`size = 8
players = ["Ash", "Bo"]
dice.faces = [1]
special = [{ at = 1, chance = 0.5, move = 6, otherwise = { miss = 1 }, label = "7 × 8?" }]`);
  await sim.tab("Play");
  await sim.press("Roll for Ash");
  await sim.expectText(".pane").toContain("7 × 8?");
  await sim.press("Wrong");
  await sim.expectText(".pane").toContain("You miss a turn.");
  await sim.press("Roll for Bo");
  await sim.press("Right");
  await sim.expectText(".pane").toContain("Forward to 7!");
  await sim.press("Ash misses a turn");
  await sim.press("Roll for Bo");
  await sim.expectText(".pane").toContain("Bo wins!");
});

test("a seed gives the pinned counts", async ({ sim }) => {
  const pinned = JSON.parse(readFileSync("../tests/pinned-counts.json", "utf8"));
  for (const { board = pinned.board, more, games, turns, rolls, hits } of pinned.runs) {
    const run = JSON.parse(
      await sim.driver.executeScript<string>(
        async (toml: string, seed: string, games: string) => {
          const engine = new window.SimEngine();
          const { reply } = await engine.ask("simulate", { toml, seed, random: 0, games });
          engine.stop();
          return reply?.run;
        },
        board + more,
        String(pinned.seed),
        String(games),
      ),
    );
    const found = { turns: 0, rolls: run.ledger.rolls, hits: 0 };
    for (const bin of run.distribution) found.turns += bin.turns * bin.games;
    for (const jump of run.jumps) found.hits += jump.hits;
    expect(found, more).toEqual({ turns, rolls, hits });
  }
});
