// The page as a person uses it, from a file: address. Every test also checks that it fetches nothing and throws nothing.

import { test as base, expect } from "@playwright/test";
import type { Locator, Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

export class Sim {
  readonly headline: Locator;

  constructor(
    readonly page: Page,
    readonly address: string,
  ) {
    this.headline = page.locator(".headline");
  }

  async visit(address = this.address) {
    await this.page.goto(address);
    await expect(this.headline).toContainText("turns");
  }

  button(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async panel(title: string) {
    const panel = this.page.locator("details", {
      has: this.page.getByText(title, { exact: true }),
    });
    if ((await panel.getAttribute("open")) === null) await panel.locator("summary").click();
    return panel;
  }

  async type(label: string, text: string) {
    const field = this.page.getByLabel(label, { exact: true });
    await field.fill(text);
    await field.press("Enter");
  }

  /** The middle of a square, found by its number in the picture. */
  async middle(square: number) {
    await this.page.locator(".board").scrollIntoViewIfNeeded();
    const number = this.page.locator(".board text", { hasText: new RegExp(`^${square}$`) }).first();
    return number.evaluate((text: SVGTextElement) => {
      const corner = new DOMPoint(
        Number(text.getAttribute("x")) + 26,
        Number(text.getAttribute("y")) + 12,
      );
      const { x, y } = corner.matrixTransform(text.getScreenCTM() ?? undefined);
      return { x, y };
    });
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

  async startFrom(name: string) {
    await this.page.getByLabel("Start from a built-in board").selectOption(name);
    await expect(this.page.locator(".name")).toHaveText(name);
  }

  async paste(text: string) {
    await this.button("Open").click();
    await this.page.getByLabel("Or paste a board, or a link to one").fill(text);
    await this.button("Open it").click();
  }

  async saved(button: Locator) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
    return readFileSync(await download.path(), "utf8");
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
