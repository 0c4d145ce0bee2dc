// Opening, sharing, and never losing work.

import { Sim, expect, test } from "./page";

const choose = async (sim: Sim, name: string, buffer: Buffer) => {
  await sim.button("Open").click();
  await sim.page.getByLabel("A file:").setInputFiles({ name, mimeType: "text/plain", buffer });
};

test("a file is opened, dropped or pasted, with what was guessed", async ({ sim, page }) => {
  await sim.visit();
  await choose(sim, "sheet.csv", Buffer.from("\ufefffrom,to\r\n34,12\r\n6,27\r\n", "utf16le"));
  await expect(sim.jump("snake 34 → 12")).toHaveCount(1);
  await expect(page.locator(".warning")).toContainText("100");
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
  await expect(sim.jump("ladder 5 → 25")).toHaveCount(1);
});

test("a file that is not understood can be read by its numbers", async ({ sim, page }) => {
  await sim.visit();
  await choose(sim, "game.r", Buffer.from("a <- c(14, 2)\nb <- c(3, 9)"));
  await expect(page.getByRole("dialog")).toContainText("read only its numbers");
  await page.getByLabel("Read", { exact: true }).selectOption("lists");
  await sim.type("Last square", "16");
  await sim.button("Open it").click();
  await expect(page.locator(".answer")).toContainText("16 squares, 1 snake, 1 ladder");
});

test("one of several boards in a file is chosen", async ({ sim, page }) => {
  await sim.visit();
  await choose(sim, "two.json", Buffer.from('[{"snakes": [[9, 2]]}, {"snakes": [[8, 3]]}]'));
  await page.getByLabel("Which of its 2 boards").selectOption("2");
  await sim.button("Open it").click();
  await expect(sim.jump("snake 8 → 3")).toHaveCount(1);
});

test("a bad file and a damaged link change nothing", async ({ sim, page }) => {
  await sim.visit();
  await choose(sim, "photo.png", Buffer.from([137, 80, 78, 71, 0, 0, 0, 1, 255, 0]));
  await expect(page.getByRole("dialog").getByRole("alert")).toBeVisible();
  await sim.button("Close").click();
  await page.goto(`${sim.address}#board=H4sIAAAA`);
  await expect(page.getByRole("alert")).toContainText("link is damaged");
  await sim.button("Close").click();
  await expect(sim.button("Undo")).toBeDisabled();
});

test("a refusal that comes as the dialog closes is still shown", async ({ sim, page }) => {
  await sim.visit();
  await sim.button("Open").click();
  await page.getByRole("dialog").evaluate(async (dialog: HTMLDialogElement) => {
    const closed = new Promise((resolve) => dialog.addEventListener("close", resolve));
    dialog.close();
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "#board=!");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    await closed;
  });
  await expect(page.getByRole("alert")).toContainText("link is damaged");
});

test("work survives a reload and a link, and a link opens in any copy", async ({ sim, page }) => {
  await sim.visit();
  await sim.startFrom("lesson");
  await sim.panel("Save and share");
  const field = page.getByLabel("The link");
  await expect(field).toHaveValue(/#board=/);
  const link = await field.inputValue();
  await sim.startFrom("classic");
  await sim.drag(79, 81);
  await expect(sim.headline).toContainText("41.9 turns");
  await sim.drag(2, 22);
  await expect(sim.jump("ladder 2 → 22")).toHaveCount(1);
  await sim.drag(2, 2);
  await sim.button("Remove this ladder").click();
  await expect(sim.jump("ladder 2 → 22")).toHaveCount(0);
  await page.reload();
  await expect(sim.headline).toContainText("41.9 turns");
  await page.goto("about:blank");
  await sim.visit(link);
  await expect(page.locator(".name")).toHaveText("lesson");
  await page.reload();
  await sim.button("Open").click();
  await sim.button("classic").click();
  await expect(sim.headline).toContainText("41.9 turns");
  await sim.paste(link.replace(/^.*#/, "file:///C:/Another computer/sim.html#"));
  await expect(page.locator(".name")).toHaveText("lesson");
});

test("two tabs do not write over each other's work", async ({ sim, context }) => {
  await sim.visit();
  const other = new Sim(await context.newPage(), sim.address);
  await other.visit();
  await other.drag(79, 81);
  await expect(other.button("Undo")).toBeEnabled();
  await sim.page.bringToFront();
  await sim.drag(2, 22);
  await sim.button("Open").click();
  await sim.button("From another tab").click();
  await expect(sim.headline).toContainText("41.9 turns");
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
  test(`storage that is ${state} is named, and the board can still be saved`, async ({
    sim,
    page,
  }) => {
    await page.addInitScript(script);
    await sim.visit();
    await sim.drag(79, 81);
    await expect(sim.button("Undo")).toBeEnabled();
    expect(await sim.saved(sim.button("Save the board as a file"))).toContain("[79, 81]");
  });
}

test("a stored board that cannot be read is set aside", async ({ sim, page }) => {
  await sim.visit();
  await page.evaluate(() => localStorage.setItem("sim.board", "size = -3"));
  await page.reload();
  await sim.button("Open").click();
  expect(await sim.saved(sim.button("Save Could not be read"))).toBe("size = -3");
});

test("a browser without WebAssembly's vectors is told so", async ({ sim, page }) => {
  await page.addInitScript(
    "WebAssembly.compile = () => Promise.reject(new WebAssembly.CompileError())",
  );
  await page.goto(sim.address);
  await expect(page.getByRole("alert")).toContainText("needs WebAssembly with SIMD");
});
