// The doc that is open. Every change to it is stored at once.

import { batch, computed, signal } from "@preact/signals";
import type { Signal } from "@preact/signals";
import type { Answer, Board, Edit, Refusal } from "../engine/protocol";
import { countChange } from "./backup";
import { newId } from "./doc";
import type { Doc, Own } from "./doc";
import { editor, readBoard } from "./library";
import { notice } from "./notices";
import { commitWhatIsTyped, inTurn } from "./queue";
import { find, freeName, shelfHasChanged, shelve, storedText } from "./shelf";
import { forget, load, save } from "./storage";

const MOST_UNDOS = 200;

// `show` sets these two before anything is drawn.
export const doc = signal() as Signal<Doc>;
export const board = signal() as Signal<Board>;

/** It changes when another doc is opened, and not when this one is changed. */
export const docId = computed(() => doc.value?.id);

/** The board as it would be if the drag under way ended now. */
export const preview = signal<Board | undefined>(undefined);
export const shown = computed(() => preview.value ?? board.value);

const past = signal<Board[]>([]);
const future = signal<Board[]>([]);
export const canUndo = computed(() => past.value.length > 0);
export const canRedo = computed(() => future.value.length > 0);

/** The doc as this tab last saw it stored. Anything else there is another tab's work. */
let lastStored: string | undefined;

/** What a run of edits has in common, such as the typing of one field. One undo takes back the run. */
export type Run = object;
let lastRun: Run | undefined;

function remember(id: string): void {
  lastStored = storedText(id);
  save("open", id, "sessionStorage");
  save("open", id);
}

/** Opens a doc that is on the shelf. Its board must be the one in its `toml`. */
export function show(next: Doc, itsBoard: Board): void {
  remember(next.id);
  lastRun = undefined;
  batch(() => {
    doc.value = { ...next, toml: itsBoard.toml };
    board.value = itsBoard;
    preview.value = undefined;
    past.value = [];
    future.value = [];
    notice.value = undefined;
  });
  makeEditsThatWereLeft();
}

function store(changes: Partial<Doc>): void {
  const next = { ...doc.peek(), aside: "", changed: Date.now(), ...changes };
  const stored = storedText(next.id);
  const isContested = stored !== undefined && stored !== lastStored;
  if (isContested) next.id = newId();
  shelve(next);
  remember(next.id);
  doc.value = next;
  if (isContested) void nameAsCopy();
}

async function nameAsCopy(): Promise<void> {
  const { name } = board.peek();
  await edit({ change: "name", name: freeName(name) });
  notice.value = {
    words: [`Another tab changed “${name}” at the same time. Both versions are under My boards.`],
  };
}

/** Takes in what another tab has stored. */
export function followOtherTabs(): void {
  shelfHasChanged();
  void inTurn(async () => {
    const id = doc.peek().id;
    const stored = storedText(id);
    const theirs = find(id);
    if (!theirs || stored === undefined || stored === lastStored) return makeEditsThatWereLeft();
    const { reply } = await readBoard(theirs.toml);
    // If it has changed again since, that is about to be taken in.
    if (!reply?.board || stored !== storedText(id)) return;
    const losesUndo = canUndo.peek();
    show(theirs, reply.board);
    if (losesUndo) {
      notice.value = { words: ["This board was changed in another tab, so Undo begins again."] };
    }
  });
}

function setBoard(next: Board): void {
  board.value = next;
  notice.value = undefined;
  store({ toml: next.toml, name: next.name, has_work: true });
}

function commit(next: Board, run: Run | undefined): void {
  if (next.toml === board.peek().toml) return;
  if (!run || run !== lastRun) {
    past.value = [...past.peek(), board.peek()].slice(-MOST_UNDOS);
    countChange();
  }
  lastRun = run;
  future.value = [];
  setBoard(next);
}

/** The edits that have been asked for and not yet made, oldest first. */
const waiting = new Set<{ edits: Edit[]; run?: Run }>();

/** Changes the board, or says why it cannot be changed. */
export function edit(change: Edit | Edit[], run?: Run): Promise<Refusal | undefined> {
  const asked = { edits: [change].flat(), run };
  const done = inTurn(async () => {
    // On a slow device typing runs ahead, and only its latest text matters.
    const isOvertaken = run && [...waiting].some((it) => it !== asked && it.run === run);
    const request = { toml: board.peek().toml, edits: asked.edits };
    const { reply, refusal }: Answer<"edit"> = isOvertaken ? {} : await editor.ask("edit", request);
    batch(() => {
      if (reply) commit(reply, run);
      preview.value = undefined;
    });
    waiting.delete(asked);
    return refusal;
  });
  waiting.add(asked);
  return done;
}

/** A tab that is closing cannot wait for the library, so it leaves its last edits for the next one. */
export function leaveWaitingEdits(): void {
  commitWhatIsTyped();
  const edits = [...waiting].map((it) => it.edits);
  if (edits.length > 0) save(`waiting.${doc.peek().id}`, JSON.stringify(edits));
}

function makeEditsThatWereLeft(): void {
  const key = `waiting.${doc.peek().id}`;
  const left: Edit[][] = JSON.parse(load(key) ?? "[]");
  forget(key);
  for (const edits of left) void edit(edits);
}

/** Changes what the doc has beside its board. That needs no library, so it is stored at once. */
export function setOwn(changes: Partial<Own>, run?: Run): void {
  if (!run || run !== lastRun) countChange();
  lastRun = run;
  store({ ...changes, has_work: true });
}

function step(from: Signal<Board[]>, to: Signal<Board[]>): void {
  const next = from.peek().at(-1);
  if (!next) return;
  lastRun = undefined;
  batch(() => {
    from.value = from.peek().slice(0, -1);
    to.value = [...to.peek(), board.peek()];
    setBoard(next);
  });
}

export function undo(): void {
  void inTurn(() => step(past, future));
}

export function redo(): void {
  void inTurn(() => step(future, past));
}

/** Seats so many players. Any who leave are remembered, and come back as they were. */
export function seatPlayers(count: number, run?: Run): Promise<Refusal | undefined> {
  const { players } = board.peek();
  const known = [...players, ...doc.peek().known_players.slice(players.length)];
  const isOwn = (seat: number): boolean => {
    const { name, colour, at } = known[seat] ?? {};
    return name !== `Player ${seat + 1}` || colour !== null || at !== null;
  };
  const worthKeeping = known.slice(0, known.findLastIndex((_, seat) => isOwn(seat)) + 1);
  const known_players = worthKeeping.length > count ? worthKeeping : [];
  const done = edit({ change: "players", count, known }, run);
  return done.then((refusal) => {
    if (!refusal) store({ known_players });
    return refusal;
  });
}
