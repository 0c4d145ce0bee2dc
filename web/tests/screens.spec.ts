// The page on a laptop and on a phone.

import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { expect, test } from "./page";
import type { Sim } from "./page";

test.beforeEach(({ sim }) => sim.visit());

async function faultsOf(page: Page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  const clipped = await page.evaluate(() => {
    const parts = document.querySelectorAll("html, dialog, .pane, table, td");
    const wide = [...parts].filter((part) => part.scrollWidth > part.clientWidth + 1);
    return wide.map((part) => `clipped: ${part.outerHTML.slice(0, 80)}`);
  });
  return [...serious.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`), ...clipped];
}

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 360],
] as const) {
  test(`every view is accessible and fits, in ${colorScheme} at ${width} pixels`, async ({
    sim,
    page,
  }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.setViewportSize({ width, height: 740 });
    await sim.startFrom("quiz");
    const check = async (view: string) => {
      await sim.settled();
      await page
        .locator("details")
        .evaluateAll((all) => all.forEach((it) => it.setAttribute("open", "")));
      await sim.settled();
      expect(await faultsOf(page), view).toEqual([]);
    };
    await sim.click(6);
    await check("a square");
    for (const tab of ["Build", "Rules", "Questions", "Play", "Improve"]) {
      await sim.tab(tab);
      if (tab === "Improve") await sim.field("Compare it with").selectOption("classic");
      await check(tab);
    }
    for (const question of [
      "Which snake costs most?",
      "Is it exciting?",
      "Where do tokens wait?",
    ]) {
      await expect((await sim.ask(question)).locator("summary")).toBeVisible();
      await check(question);
    }
    for (const command of ["My boards", "New", "Print", "Share"]) {
      await sim.button(command).click();
      await expect(sim.dialog).toBeVisible();
      expect(await faultsOf(page), command).toEqual([]);
      await sim.button("Close").click();
    }
  });

  test(`the answer, its chart, Undo and warnings stay in view at ${width} pixels`, async ({
    sim,
    page,
  }) => {
    await page.setViewportSize({ width, height: 740 });
    await expect(sim.button("Print")).toBeInViewport();
    await sim.tab("Rules");
    await sim.button("More: Number of dice").click();
    await sim.field("You can't land on someone").scrollIntoViewIfNeeded();
    await expect(sim.notices).toContainText("trap");
    for (const part of [
      sim.headline,
      page.locator(".distribution"),
      sim.button("Undo"),
      sim.notices,
    ])
      await expect(part).toBeInViewport({ ratio: 1 });
  });
}

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  async function swipe(sim: Sim, from: number, to: number) {
    const touch = await sim.page.context().newCDPSession(sim.page);
    const [start, end] = [await sim.middle(from), await sim.middle(to)];
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [start] });
    for (const share of [0.25, 0.5, 0.75, 1]) {
      const [x, y] = [start.x + share * (end.x - start.x), start.y + share * (end.y - start.y)];
      await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x, y }] });
    }
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  async function tap(sim: Sim, square: number) {
    const { x, y } = await sim.middle(square);
    await sim.page.touchscreen.tap(x, y);
  }

  test("a swipe over a snake scrolls the page, and moves nothing", async ({ sim, page }) => {
    await swipe(sim, 16, 76);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(50);
    await expect(sim.jump("snake 16 → 6")).toHaveCount(1);
    await expect(sim.button("Undo")).toBeDisabled();
  });

  test("a double tap deletes nothing", async ({ sim, page }) => {
    // With the clock held, the second tap is as quick as can be, and lands on the worst button.
    await page.evaluate(() => (performance.now = () => 0));
    await tap(sim, 16);
    await expect(page.locator(".inspector h2")).toBeInViewport();
    await sim.button("Remove this snake").tap();
    await sim.button("Share").dispatchEvent("click");
    await expect(sim.dialog).toBeVisible();
    await expect(sim.jump("snake 16 → 6")).toHaveCount(1);
  });

  test("taps add a snake, and a finger moves the end of one that is chosen", async ({ sim }) => {
    await sim.button("Snake").tap();
    await tap(sim, 99);
    await tap(sim, 3);
    await expect(sim.jump("snake 99 → 3")).toHaveCount(1);
    await tap(sim, 99);
    await expect(sim.pane).toContainText("Snake from 99 to 3");
    await swipe(sim, 99, 97);
    await expect(sim.jump("snake 97 → 3")).toHaveCount(1);
    await expect(async () => {
      await sim.button("Remove this snake").tap();
      await expect(sim.jump("snake 97 → 3")).toHaveCount(0, { timeout: 500 });
    }).toPass();
  });
});
