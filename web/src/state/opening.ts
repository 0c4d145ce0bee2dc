// Opening what comes from outside: a file, pasted text or a link.

import { refusal } from "../engine/protocol";
import type { Reading, Refusal } from "../engine/protocol";
import { addBoard, restore } from "./boards";
import { fromCollection, isCollection, ownOfBoardFile } from "./doc";
import { editor } from "./library";
import { boardIn, isLink } from "./link";
import { notice } from "./notices";
import { dialog } from "./view";

/** A file's contents, with its name. Pasted text has no name. */
export interface Source {
  name: string;
  file: Uint8Array;
}

/** What the dialog for opening is about. */
export interface Opening {
  source?: Source;
  refusal?: Refusal;
  /** How many boards the file holds, if one has to be chosen. */
  boards?: number;
}

const DAMAGED_LINK = refusal(
  "this link is damaged, or was cut short",
  "ask for it again, and copy all of it; your own boards are as they were",
);

const DAMAGED_COLLECTION = refusal(
  "this file of boards is damaged, or is from a later version of this page",
  "download it again, or open it in the newest page",
);

/** More than a browser keeps, and than the library reads as one board. */
const MOST_BYTES = 32 << 20;

export function sourceOf(text: string): Source {
  return { name: "", file: new TextEncoder().encode(text) };
}

export function askToOpen(opening: Opening): void {
  dialog.value = { kind: "open", opening };
}

function openCollection(text: string): void {
  const docs = fromCollection(text);
  if (!docs) return askToOpen({ refusal: DAMAGED_COLLECTION });
  const added = restore(docs);
  const news = `${added} ${added === 1 ? "board was" : "boards were"} added, and none replaced.`;
  dialog.value = { kind: "boards", news };
}

export async function openSource(source: Source, reading: Reading = {}): Promise<void> {
  const text = new TextDecoder().decode(source.file);
  if (isCollection(text)) return openCollection(text);
  const { reply, refusal } = await editor.ask("open", { name: source.name, ...reading }, source);
  if (!reply?.board) {
    const present = dialog.peek();
    const known = present?.kind === "open" && reading.number ? present.opening.boards : undefined;
    return askToOpen({ source, refusal, boards: reply?.boards ?? known });
  }
  await addBoard(reply.board, { ...ownOfBoardFile(text), has_work: true });
  dialog.value = undefined;
  if (reply.notes?.length) {
    notice.value = {
      words: reply.notes.slice(0, 20),
      action: { words: "Read it another way", run: () => askToOpen({ source }) },
    };
  }
}

export async function openFile(file: File): Promise<void> {
  const bytes = await file
    .slice(0, MOST_BYTES)
    .arrayBuffer()
    .catch(() => undefined);
  if (bytes) return openSource({ name: file.name, file: new Uint8Array(bytes) });
  askToOpen({ refusal: refusal(`${file.name} cannot be read`, "choose a file, and not a folder") });
}

export async function openText(text: string, reading: Reading = {}): Promise<void> {
  if (!isLink(text)) return openSource(sourceOf(text), reading);
  const file = await boardIn(text);
  if (file) return openSource({ name: "", file });
  askToOpen({ refusal: DAMAGED_LINK });
}

/** Opens a link in the address bar, and takes it out, so that a reload keeps later edits. */
export async function openAddress(): Promise<void> {
  const link = location.hash;
  if (!isLink(link)) return;
  await openText(link);
  history.replaceState(null, "", location.href.replace(/#.*/, ""));
}
