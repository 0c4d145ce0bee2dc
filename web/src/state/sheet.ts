// The sheet to play on. It is kept ready and out of sight, since a browser's own Print does not wait.

import { effect } from "@preact/signals";
import { Engine } from "../engine/engine";
import type { Request } from "../engine/protocol";
import { inTurn } from "./queue";
import { dialog } from "./view";
import { doc } from "./work";

/** Drawing waits for a pause, so that it never slows an edit. */
const PAUSE_MS = 400;

const engine = new Engine();

export function sheetRequest(): Request<"sheet"> {
  const { toml, title, paper, arrows, black_and_white } = doc.value;
  return { toml, title, paper, arrows, black_and_white };
}

/** Returns whether there is a sheet to print. */
async function draw(): Promise<boolean> {
  const { reply: pages } = await engine.ask("sheet", sheetRequest());
  const sheet = document.getElementById("sheet");
  if (!sheet) return false;
  if (pages) sheet.innerHTML = pages.join("");
  else sheet.textContent = "This board cannot be printed as it is. Choose Print to see why.";
  return pages !== undefined;
}

export function keepSheetReady(): void {
  effect(() => {
    sheetRequest();
    const timer = setTimeout(draw, PAUSE_MS);
    return () => clearTimeout(timer);
  });
}

export async function printSheet(): Promise<void> {
  await inTurn(() => {});
  if (await draw()) print();
  else dialog.value = { kind: "print" };
}
