// Opening what comes from outside.

import { expect, test } from "./page";

test("a file is opened, dropped or pasted, with what was guessed", async ({ sim, page }) => {
  await sim.visit();
  await sim.askToOpen();
  await sim.choose("sheet.csv", Buffer.from("\ufefffrom,to\r\n34,12\r\n6,27\r\n", "utf16le"));
  await expect(sim.jump("snake 34 → 12")).toHaveCount(1);
  await expect(sim.notices).toContainText("100");
  await sim.drag(2, 22);
  await expect(sim.notices).toBeEmpty();
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["snakes = {40: 3}"], "game.py"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await expect(sim.jump("snake 40 → 3")).toHaveCount(1);
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "ladder 5 25");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await sim.button("Open it").click();
  await expect(sim.jump("ladder 5 → 25")).toHaveCount(1);
  expect(await sim.listed()).toHaveLength(4);
});

test("a file that is not understood can be read by its numbers", async ({ sim }) => {
  await sim.visit();
  await sim.askToOpen();
  await sim.choose("game.r", "a <- c(14, 2)\nb <- c(3, 9)");
  await expect(sim.dialog).toContainText("read only its numbers");
  await sim.field("Read").selectOption("lists");
  await sim.field("Last square").fill("16");
  await sim.button("Open it").click();
  await expect(sim.field("Squares in all")).toHaveValue("16");
});

test("a refused file opens once it is mended and chosen again", async ({ sim }) => {
  await sim.visit();
  await sim.askToOpen();
  await sim.choose("mine.toml", "snakes = [[9, 200]]");
  await expect(sim.dialog.getByRole("alert")).toContainText("goes up");
  // A browser reports no change if the same file is still chosen.
  await expect(sim.dialog.locator("input[type=file]")).toHaveValue("");
  await sim.choose("mine.toml", "snakes = [[9, 2]]");
  await expect(sim.jump("snake 9 → 2")).toHaveCount(1);
});

test("one of several boards in a file is chosen", async ({ sim }) => {
  await sim.visit();
  await sim.askToOpen();
  await sim.choose("two.json", '[{"snakes": [[9, 2]]}, {"snakes": [[8, 3]]}]');
  await sim.field("Which of its 2 boards").selectOption("2");
  await sim.button("Open it").click();
  await expect(sim.jump("snake 8 → 3")).toHaveCount(1);
});

test("a bad file and a damaged link change nothing", async ({ sim, page }) => {
  await sim.visit();
  await sim.askToOpen();
  await sim.choose("photo.png", Buffer.from([137, 80, 78, 71, 0, 0, 0, 1, 255, 0]));
  await expect(sim.dialog.getByRole("alert")).toBeVisible();
  await sim.button("Close").click();
  await page.goto(`${sim.address}#board=H4sIAAAA`);
  await expect(page.getByRole("alert")).toContainText("link is damaged");
  await sim.button("Close").click();
  expect(await sim.listed()).toEqual(["classic"]);
});

test("a browser without WebAssembly's vectors is told so", async ({ sim, page }) => {
  await page.addInitScript(
    "WebAssembly.compile = () => Promise.reject(new WebAssembly.CompileError())",
  );
  await page.goto(sim.address);
  await expect(page.getByRole("alert")).toContainText("needs WebAssembly with SIMD");
});

test.describe("with scripts off", () => {
  test.use({ javaScriptEnabled: false });
  test("the page says what to do on an iPad", async ({ sim, page }) => {
    await page.goto(sim.address);
    await expect(page.locator("#app")).toContainText("open the page from a web address");
  });
});
