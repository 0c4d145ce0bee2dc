// The library's quick questions, which have a worker of their own so that no slow one holds them up.

import { Engine } from "../engine/engine";
import type { Answer, Catalogue, Reading } from "../engine/protocol";

export const editor = new Engine();

/** `startLibrary` sets it before anything is shown. */
export let catalogue: Catalogue;

export async function startLibrary(): Promise<void> {
  const { reply } = await editor.ask("catalogue", {});
  if (!reply) throw new Error("the library did not start");
  catalogue = reply;
}

export function readBoard(text: string, reading: Reading = {}): Promise<Answer<"open">> {
  return editor.ask("open", { name: "", ...reading }, { file: new TextEncoder().encode(text) });
}

export function builtIn(name: string): string {
  return catalogue.boards.find((board) => board.name === name)?.text ?? "";
}
