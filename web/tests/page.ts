// The page as a person uses it, from a file: address. Every test also checks that it fetches nothing and throws nothing.

import { test as base, expect } from "@playwright/test";
import type { Locator, Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

export class Sim {
  readonly headline: Locator;
  readonly name: Locator;
  readonly notices: Locator;
  readonly dialog: Locator;
  readonly pane: Locator;
  readonly editor: Locator;

  constructor(
    readonly page: Page,
    readonly address: string,
  ) {
    this.headline = page.locator(".headline");
    this.name = this.field("The board's name");
    this.notices = page.locator(".notices");
    this.dialog = page.getByRole("dialog");
    this.pane = page.locator(".pane:not(.covered)");
    this.editor = page.getByRole("application");
  }

  async visit(address = this.address) {
    await this.page.goto(address);
    await expect(this.headline).toContainText("minute");
  }

  button(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** The control with this label: in the dialog, if one is open. */
  field(label: string) {
    return this.page
      .getByLabel(label, { exact: true })
      .and(this.page.locator("dialog *, #app:not(:has(dialog)) *"))
      .and(this.page.locator("input, select, textarea"))
      .filter({ visible: true });
  }

  async tab(name: string) {
    await this.page.getByRole("tab", { name }).click();
  }

  async ask(question: string) {
    await this.tab("Results");
    await this.button(question).click();
    return this.page.locator(".result");
  }

  async unfold(title: string) {
    await this.page.locator("summary", { hasText: title }).click();
  }

  async type(label: string, text: string) {
    await this.field(label).fill(text);
    await this.field(label).press("Enter");
  }

  /** The middle of a square, found by its number in the picture. */
  async middle(square: number) {
    return this.page.evaluate((number) => {
      const texts = document.querySelectorAll<SVGTextElement>(".board text");
      const text = [...texts].find((it) => it.textContent === number);
      const [left, top] = ["x", "y"].map((axis) => Number(text?.getAttribute(axis)));
      const middle = new DOMPoint((left ?? 0) + 26, (top ?? 0) + 12);
      const { x, y } = middle.matrixTransform(text?.getScreenCTM() ?? undefined);
      return { x, y };
    }, String(square));
  }

  async click(square: number) {
    const { x, y } = await this.middle(square);
    await this.page.mouse.click(x, y);
  }

  async carry(from: number, to: number) {
    const start = await this.middle(from);
    const end = await this.middle(to);
    await this.page.mouse.move(start.x, start.y);
    await this.page.mouse.down();
    await this.page.mouse.move(end.x, end.y, { steps: 4 });
  }

  async drag(from: number, to: number) {
    await this.carry(from, to);
    await this.page.mouse.up();
  }

  jump(words: string) {
    return this.page.locator(".board title", { hasText: new RegExp(`^${words}(,|$)`) });
  }

  card(name: string) {
    return this.dialog.locator(".card", { has: this.page.getByText(name, { exact: true }) });
  }

  async startFrom(name: string) {
    await this.button("New").click();
    await this.card(name).click();
    await expect(this.dialog).toHaveCount(0);
  }

  async switchTo(name: string) {
    await this.button("My boards").click();
    await this.card(name).click();
    await expect(this.dialog).toHaveCount(0);
  }

  async listed() {
    await this.button("My boards").click();
    await expect(this.dialog).toBeVisible();
    const names = await this.dialog.locator(".card b").allTextContents();
    await this.button("Close").click();
    return names.toSorted();
  }

  async askToOpen() {
    await this.button("My boards").click();
    await this.button("Open a file or a link").click();
  }

  async paste(text: string) {
    await this.askToOpen();
    await this.field("Or paste a board, or a link to one").fill(text);
    await this.button("Open it").click();
  }

  async open(text: string) {
    await this.paste(text);
    await expect(this.dialog).toHaveCount(0);
  }

  async choose(name: string, contents: string | Buffer) {
    const file = { name, mimeType: "text/plain", buffer: Buffer.from(contents) };
    await this.dialog.locator("input[type=file]").setInputFiles(file);
  }

  async download(button: Locator) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
    return {
      name: download.suggestedFilename(),
      text: readFileSync(await download.path(), "utf8"),
    };
  }

  async saved(button: Locator) {
    return (await this.download(button)).text;
  }

  async boardFile() {
    await this.button("Share").click();
    const text = await this.saved(this.button("Download this board"));
    await this.button("Close").click();
    return text;
  }

  async settled() {
    await expect(this.page.locator("[aria-busy=true]")).toHaveCount(0);
  }
}

export const test = base.extend<{ file: string; sim: Sim }>({
  file: ["sim.html", { option: true }],
  sim: async ({ page, file }, use) => {
    const address = pathToFileURL(file).href;
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => {
      if (!request.url().startsWith(address) && !/^(blob|data):/.test(request.url()))
        faults.push(request.url());
    });
    await use(new Sim(page, address));
    expect(faults).toEqual([]);
  },
});

export { expect };
