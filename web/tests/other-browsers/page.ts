// The committed page as a person uses it, from a file: address. Each step waits until it can be taken.

import { test as base, expect } from "@playwright/test";
import { By, Key, WebElementPromise } from "selenium-webdriver";
import type { WebDriver, WebElement } from "selenium-webdriver";
import { start } from "./browsers";
import type { Kind } from "./browsers";

export const ADDRESS = new URL("../../sim.html", import.meta.url).href;

const FIELDS = "input, select, textarea";
const PATIENCE = { timeout: 30_000, intervals: [50, 100, 250] };

/** Runs in the page. It finds a control by words in it or its label: in the dialog, if one is open. */
function findControl(selector: string, name: string): Element | undefined {
  const scope = document.querySelector("dialog[open]") ?? document;
  return Array.from(scope.querySelectorAll<HTMLInputElement>(selector)).find((control) => {
    const label = control.labels?.[0] ?? control.querySelector("b") ?? control;
    const words = control.getAttribute("aria-label") ?? label.textContent;
    return words.includes(name) && !control.disabled && control.offsetWidth > 0;
  });
}

/** Runs in the page. It finds the middle of a square by its number in the picture. */
function findMiddle(square: number): { x: number; y: number } {
  const texts = Array.from(document.querySelectorAll<SVGTextElement>(".board text"));
  const text = texts.find((it) => it.textContent === String(square));
  if (!text) throw new Error(`the board has no square ${square}`);
  const point = new DOMPoint(
    Number(text.getAttribute("x")) + 26,
    Number(text.getAttribute("y")) + 12,
  );
  const { x, y } = point.matrixTransform(text.getScreenCTM() ?? undefined);
  return { x: Math.round(x), y: Math.round(y) };
}

/** Runs in the page. */
function watchForClick(control: Element): void {
  Object.assign(window, { wasClicked: false });
  control.addEventListener("click", () => Object.assign(window, { wasClicked: true }), {
    once: true,
  });
}

export class Sim {
  constructor(readonly driver: WebDriver) {}

  async visit(address = ADDRESS) {
    await this.driver.get(address);
    await this.expectText(".headline").toContain("minute");
  }

  async reload() {
    await this.driver.navigate().refresh();
    await this.expectText(".headline").toContain("minute");
  }

  /** Leaves these items in the page's storage, and no others. */
  async store(items: Record<string, string>) {
    await this.driver.executeScript((items: Record<string, string>) => {
      sessionStorage.clear();
      localStorage.clear();
      for (const [key, text] of Object.entries(items)) localStorage.setItem(key, text);
    }, items);
  }

  texts(selector: string) {
    return this.driver.executeScript<string[]>(
      (selector: string) => Array.from(document.querySelectorAll(selector), (it) => it.textContent),
      selector,
    );
  }

  expectTexts(selector: string) {
    return expect.poll(async () => (await this.texts(selector)).toSorted(), PATIENCE);
  }

  expectText(selector: string) {
    return expect.poll(async () => (await this.texts(selector)).join("\n"), PATIENCE);
  }

  expectJumps() {
    return this.expectText(".board title");
  }

  expectValue(label: string) {
    // It is found and read in one step, since opening a board replaces every field.
    const script = `return (${findControl})(...arguments)?.value ?? ""`;
    return expect.poll(() => this.driver.executeScript<string>(script, FIELDS, label), PATIENCE);
  }

  private control(selector: string, name: string) {
    const find = () => this.driver.executeScript<WebElement>(findControl, selector, name);
    const found = this.driver.wait(find, PATIENCE.timeout, `there is no "${name}"`, 50);
    return new WebElementPromise(this.driver, found);
  }

  field(label: string) {
    return this.control(FIELDS, label);
  }

  /** An answer that arrives may move or replace a control, so a click that misses is made again. */
  async press(name: string, selector = "button:not([role=tab])") {
    await expect(async () => {
      const control = await this.control(selector, name);
      await this.driver.executeScript(watchForClick, control);
      await control.click();
      expect(await this.driver.executeScript("return window.wasClicked")).toBe(true);
    }).toPass(PATIENCE);
  }

  async tab(name: string) {
    await this.press(name, "[role=tab]");
  }

  async ask(question: string) {
    await this.tab("Results");
    await this.press(question);
  }

  async type(label: string, text: string) {
    await this.press(label, FIELDS);
    const field = await this.field(label);
    await field.sendKeys(Key.chord(Key.CONTROL, "a"));
    await field.sendKeys(text, Key.TAB);
  }

  /** A tab cannot be typed into a field, so the text goes in whole, as from the clipboard. */
  async paste(label: string, text: string) {
    await this.press(label, FIELDS);
    await this.driver.executeScript(
      (text: string) => document.execCommand("insertText", false, text),
      text,
    );
  }

  async select(label: string, option: string) {
    await this.field(label)
      .findElement(By.xpath(`option[.="${option}"]`))
      .click();
  }

  async drag(from: number, to: number) {
    const start = await this.driver.executeScript<{ x: number; y: number }>(findMiddle, from);
    const end = await this.driver.executeScript<{ x: number; y: number }>(findMiddle, to);
    await this.driver.actions().move(start).press().move(end).release().perform();
  }

  /** Presses a button that ends a dialog. */
  async finish(name: string) {
    await this.press(name);
    await this.expectTexts("dialog").toEqual([]);
  }

  async switchTo(name: string) {
    await this.press("My boards");
    await this.finish(name);
  }

  async open(board: string) {
    await this.press("My boards");
    await this.press("Open a file or a link");
    await this.paste("Or paste a board", board);
    await this.finish("Open it");
  }

  async expectBoards(names: string[]) {
    await this.press("My boards");
    await this.expectTexts("dialog .card b").toEqual(names);
    await this.finish("Close");
  }
}

export interface Options {
  kind: Kind;
}

export const test = base.extend<{ sim: Sim }, Options & { driver: WebDriver }>({
  kind: ["firefox", { option: true, scope: "worker" }],
  driver: [
    async ({ kind }, use) => {
      const driver = await start(kind);
      await use(driver);
      await driver.quit();
    },
    { scope: "worker" },
  ],
  sim: async ({ driver }, use) => {
    const sim = new Sim(driver);
    await sim.visit();
    await use(sim);
    await sim.store({});
  },
});

export { expect };
