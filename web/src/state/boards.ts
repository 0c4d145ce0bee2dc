// What can be done with a whole board: making, opening, copying, renaming and deleting it.

import type { Board, Edit, Refusal } from "../engine/protocol";
import { haveSameContents, newDoc, newId } from "./doc";
import type { Doc } from "./doc";
import { builtIn, editor, readBoard } from "./library";
import { migrate } from "./migration";
import { notice } from "./notices";
import { inTurn } from "./queue";
import { allDocs, find, freeName, listedDocs, shelve } from "./shelf";
import { load } from "./storage";
import { board, doc, edit, show } from "./work";
import type { Run } from "./work";

async function open(id: string): Promise<Refusal | undefined> {
  const found = find(id);
  const { reply, refusal } = await readBoard(found?.toml ?? "");
  // Another tab may have changed it in the meantime.
  if (find(id)?.changed !== found?.changed) return open(id);
  if (found && reply?.board) show(found, reply.board);
  return refusal;
}

export function openDoc(id: string): Promise<Refusal | undefined> {
  return inTurn(() => open(id));
}

async function withFreeName(original: Board, wanted: string): Promise<Board> {
  const edits = [{ change: "name", name: freeName(wanted) } as const];
  const { reply } = await editor.ask("edit", { toml: original.toml, edits });
  return reply ?? original;
}

async function add(original: Board, name: string, parts: Partial<Doc> = {}): Promise<void> {
  const named = await withFreeName(original, name);
  const added = newDoc({ ...parts, toml: named.toml, name: named.name });
  shelve(added);
  show(added, named);
}

/** Opens a board as a new doc, unless there is one just like it. */
export function addBoard(added: Board, parts: Partial<Doc> = { has_work: true }): Promise<void> {
  return inTurn(async () => {
    const asDoc = newDoc({ ...parts, toml: added.toml });
    const same = listedDocs().find((other) => haveSameContents(other, asDoc));
    if (same) await open(same.id);
    else await add(added, added.name, parts);
  });
}

export function duplicate(): Promise<void> {
  return inTurn(async () => {
    const { name } = board.peek();
    const fresh = { id: newId(), changed: Date.now(), has_work: false, aside: "" };
    // The games were played by the other class, and a title would hide the new name.
    const others = { games: "", played: [], title: "" };
    await add(board.peek(), `${name} copy`, { ...doc.peek(), ...fresh, ...others });
    notice.value = { words: [`This is a copy. “${name}” is as it was, under My boards.`] };
  });
}

/** For each run of typing in the name, the board as it was before that, if it was worth keeping. */
const keptOnRenaming = new WeakMap<Run, Doc | undefined>();

/** Sets a copy of the board aside. `what` ends the words "As it was before". */
function keepVersion(before: Doc, what: string): Doc | undefined {
  const isKept = allDocs().some((it) => it.id !== before.id && haveSameContents(it, before));
  if (!before.has_work || isKept) return undefined;
  const kept = { ...before, id: newId(), aside: `As it was before ${what}` };
  shelve(kept);
  return kept;
}

/** For an edit that throws much away. Undo lasts only while the board is open, and a version stays. */
export async function editKeepingVersion(
  edits: Edit | Edit[],
  what: string,
): Promise<Refusal | undefined> {
  const before = inTurn(() => doc.peek());
  const refusal = await edit(edits);
  if ((await before).toml !== doc.peek().toml) keepVersion(await before, what);
  return refusal;
}

/** People rename a board to adapt it for another class, so the board is also kept as it was. */
export async function rename(name: string, run: Run): Promise<Refusal | undefined> {
  void inTurn(() => {
    if (!keptOnRenaming.has(run))
      keptOnRenaming.set(run, keepVersion(doc.peek(), "it was renamed"));
  });
  const refusal = await edit({ change: "name", name }, run);
  const kept = keptOnRenaming.get(run);
  if (kept) {
    notice.value = {
      words: [`It is renamed. “${kept.name}” is kept too, as an earlier version under My boards.`],
      action: { words: "List both as boards", run: () => putBack(kept.id) },
    };
  }
  return refusal;
}

export function putBack(id: string): void {
  const kept = find(id);
  if (kept) shelve({ ...kept, aside: "" });
}

/** Sets a board aside, from where it can be put back. */
export function remove(id: string): Promise<void> {
  return inTurn(async () => {
    const removed = find(id);
    if (!removed) return;
    shelve({ ...removed, aside: "Deleted" });
    if (id === doc.peek().id) await openAny([]);
  });
}

/** Adds the boards that are not here already, and replaces none. Returns how many it added. */
export function restore(docs: Doc[]): number {
  const here = allDocs();
  const isHere = (restored: Doc): boolean =>
    here.some((other) => haveSameContents(other, restored) && (!other.aside || !!restored.aside));
  const missing = docs.filter((restored) => !isHere(restored));
  missing.forEach(shelve);
  return missing.filter((restored) => !restored.aside).length;
}

/** Opens the first of these that can be read; or else the newest that can, or the classic board. */
async function openAny(ids: (string | undefined)[]): Promise<void> {
  const listed = listedDocs();
  const wanted = ids.flatMap((id) => listed.filter((it) => it.id === id));
  let unread: Doc | undefined;
  let isOpen = false;
  for (const candidate of [...wanted, ...listed]) {
    isOpen = (await open(candidate.id)) === undefined;
    if (isOpen) break;
    unread ??= candidate;
  }
  if (!isOpen) {
    const classic = (await readBoard(builtIn("classic"))).reply?.board;
    if (!classic) throw new Error("the library cannot read its own board");
    await add(classic, classic.name);
  }
  if (unread) {
    notice.value = { words: ["One of your boards could not be read. It is under My boards."] };
  }
}

/** Begins with the board that this tab had, or else the one that was open last. */
export async function resume(): Promise<void> {
  const migrated = await migrate();
  await openAny([migrated?.id, load("open", "sessionStorage"), load("open")]);
}
