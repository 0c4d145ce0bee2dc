// Opening a board: from a file, pasted text, a link, the built-in list or the last visit.

import { signal } from "@preact/signals";
import { refusal } from "../engine/protocol";
import type { Board, Reading, Refusal } from "../engine/protocol";
import { boardIn, isLink } from "./link";
import { shelve } from "./shelf";
import { load } from "./storage";
import { begin, editor, markUntouched, replace } from "./work";

/** A file's contents, with its name. Pasted text has no name. */
export interface Source {
  name: string;
  file: Uint8Array;
}

/** What the dialog is about, while it is open. */
export interface Opening {
  source?: Source;
  refusal?: Refusal;
  /** How many boards the file holds, if one has to be chosen. */
  boards?: number;
}

export const opening = signal<Opening | undefined>(undefined);

/** What was guessed in reading the last file, until it is dismissed. */
export const notice = signal<{ notes: string[]; source?: Source } | undefined>(undefined);

const DAMAGED_LINK = refusal(
  "this link is damaged, or was cut short",
  "ask for it again, and copy all of it; your own board is as it was",
);

/** The library refuses a longer file by itself, so there is no need to read all of it. */
const MOST_BYTES = 8 << 20;

export function sourceOf(text: string, name = ""): Source {
  return { name, file: new TextEncoder().encode(text) };
}

export async function openSource(source: Source, reading: Reading = {}): Promise<void> {
  const { reply, refusal } = await editor.ask("open", { name: source.name, ...reading }, source);
  if (!reply?.board) {
    opening.value = {
      source,
      refusal,
      boards: reply?.boards ?? (reading.number && opening.peek()?.boards),
    };
    return;
  }
  await replace(reply.board);
  opening.value = undefined;
  notice.value = reply.notes?.length ? { notes: reply.notes, source } : undefined;
}

export async function openFile(file: File): Promise<void> {
  try {
    const bytes = await file.slice(0, MOST_BYTES).arrayBuffer();
    await openSource({ name: file.name, file: new Uint8Array(bytes) });
  } catch {
    opening.value = {
      refusal: refusal(`${file.name} cannot be read`, "choose a file, and not a folder"),
    };
  }
}

export async function openText(text: string, reading: Reading = {}): Promise<void> {
  if (!isLink(text)) return openSource(sourceOf(text), reading);
  const file = await boardIn(text);
  if (file) return openSource({ name: "", file });
  opening.value = { refusal: DAMAGED_LINK };
}

async function read(text: string): Promise<Board | undefined> {
  const { reply } = await editor.ask("open", { name: "" }, sourceOf(text));
  return reply?.board;
}

export async function openBuiltIn(text: string): Promise<void> {
  const builtIn = await read(text);
  if (!builtIn) return;
  markUntouched(builtIn);
  await replace(builtIn);
  notice.value = undefined;
}

/** Opens a link in the address bar, and takes it out, so that a reload keeps later edits. */
export async function openAddress(): Promise<void> {
  const link = location.hash;
  if (!isLink(link)) return;
  await openText(link);
  history.replaceState(null, "", location.href.replace(/#.*/, ""));
}

/** Begins with the board of the last visit, or else the first built-in one. */
export async function restore(): Promise<void> {
  const { reply: catalogue } = await editor.ask("catalogue", {});
  const usual = await read(catalogue?.boards[0]?.text ?? "");
  if (!catalogue || !usual) throw new Error("the library did not start");
  markUntouched(usual);

  const stored = load("board");
  const last = stored ? await read(stored) : undefined;
  if (stored && !last) {
    shelve("Could not be read", stored);
    notice.value = { notes: ["Your last board could not be read. Its text is kept under Open."] };
  }
  begin(catalogue, last ?? usual, last && stored);
}
