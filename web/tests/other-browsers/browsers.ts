// Starts a browser. Its driver must be on the path: geckodriver, or WebKitWebDriver.

import { createRequire } from "node:module";
import { WebDriver } from "selenium-webdriver";
import firefox from "selenium-webdriver/firefox.js";

// These are folders, which `import` cannot load.
const require = createRequire(import.meta.url);
const http: typeof import("selenium-webdriver/http") = require("selenium-webdriver/http");
const remote: typeof import("selenium-webdriver/remote") = require("selenium-webdriver/remote");

export type Kind = "firefox" | "webkit";

export const WINDOW = { width: 1280, height: 900 };

/** FIREFOX may name another build than the one on the path. */
function startFirefox(): WebDriver {
  const options = new firefox.Options().addArguments("--headless");
  if (process.env.FIREFOX) options.setBinary(process.env.FIREFOX);
  // With no driver named, Selenium would download one.
  return firefox.Driver.createSession(options, new firefox.ServiceBuilder("geckodriver").build());
}

/** It needs a display, which `xvfb-run` can give. */
async function startWebKit(): Promise<WebDriver> {
  // With no graphics card, compositing is emulated, and slow.
  const service = new remote.DriverService.Builder("WebKitWebDriver")
    .setLoopback(true)
    .setEnvironment({ ...process.env, WEBKIT_DISABLE_COMPOSITING_MODE: "1" })
    .build();
  const executor = new http.Executor(new http.HttpClient(await service.start()));
  return WebDriver.createSession(executor, {}, () => service.kill());
}

export async function start(kind: Kind): Promise<WebDriver> {
  const driver = kind === "firefox" ? startFirefox() : await startWebKit();
  await driver.manage().window().setRect(WINDOW);
  return driver;
}
