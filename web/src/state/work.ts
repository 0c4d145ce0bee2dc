// The board that is being worked on, with its history.

import { batch, computed, signal } from "@preact/signals";
import type { Signal } from "@preact/signals";
import { Engine } from "../engine/engine";
import type { Board, Catalogue, Edit, Refusal, Subject } from "../engine/protocol";
import { shelve } from "./shelf";
import { load, save } from "./storage";

const MOST_UNDOS = 200;

/** For the quick questions, which no slow one can then hold up. */
export const editor = new Engine();

// `begin` sets these two before anything is shown.
export let catalogue: Catalogue;
export let board: Signal<Board>;

const past = signal<Board[]>([]);
const future = signal<Board[]>([]);
export const canUndo = computed(() => past.value.length > 0);
export const canRedo = computed(() => future.value.length > 0);

/** The board as it would be if the drag under way ended now. */
export const preview = signal<Board | undefined>(undefined);
export const shown = computed(() => preview.value ?? board.value);

/** The square whose details are open. */
export const selected = signal<number | undefined>(undefined);

export const seconds = signal(load("seconds") ?? "10");
export const baseline = signal(load("baseline"));

/** What the figures are about. */
export const subject = computed<Subject>(() => ({
  toml: shown.value.toml,
  seconds: seconds.value,
}));

/** What this tab last saw stored. Anything else there is another tab's work. */
let lastStored: string | undefined;
/** Built-in boards as they were opened, which there is no need to shelve. */
const untouched = new Set<string>();

export function begin(lists: Catalogue, first: Board, stored: string | undefined): void {
  catalogue = lists;
  board = signal(first);
  lastStored = stored;
}

export function markUntouched(builtIn: Board): void {
  untouched.add(builtIn.toml);
}

function store(): void {
  const stored = load("board");
  const isSafe =
    stored === undefined || stored === lastStored || shelve("From another tab", stored);
  if (isSafe && save("board", board.peek().toml)) {
    lastStored = board.peek().toml;
  }
}

function commit(next: Board): void {
  if (next.toml === board.peek().toml) return;
  batch(() => {
    past.value = [...past.peek(), board.peek()].slice(-MOST_UNDOS);
    future.value = [];
    board.value = next;
  });
  store();
}

let lastChange: Promise<unknown> = Promise.resolve();

/**
 * Makes a change after any that are under way. An edit waits for the library, and would otherwise
 * land on top of an undo or a new board that came after it.
 */
function inTurn<Result>(change: () => Result | Promise<Result>): Promise<Result> {
  const done = lastChange.then(change);
  lastChange = done;
  return done;
}

/** Begins on another board, and keeps the present one on the shelf. */
export function replace(next: Board): Promise<void> {
  return inTurn(() => {
    const present = board.peek();
    const isWorthKeeping = !untouched.has(present.toml) && present.toml !== next.toml;
    if (isWorthKeeping && !shelve(present.name, present.toml)) {
      // The stored board is now the only lasting copy, so it must not be written over.
      lastStored = undefined;
    }
    selected.value = undefined;
    commit(next);
  });
}

/** Makes a change, or says why it cannot be made. */
export function edit(change: Edit): Promise<Refusal | undefined> {
  return inTurn(async () => {
    const { reply, refusal } = await editor.ask("edit", { toml: board.peek().toml, edit: change });
    batch(() => {
      if (reply) commit(reply);
      preview.value = undefined;
    });
    return refusal;
  });
}

function step(from: Signal<Board[]>, to: Signal<Board[]>): void {
  const next = from.peek().at(-1);
  if (!next) return;
  batch(() => {
    from.value = from.peek().slice(0, -1);
    to.value = [...to.peek(), board.peek()];
    board.value = next;
  });
  store();
}

export function undo(): void {
  void inTurn(() => step(past, future));
}

export function redo(): void {
  void inTurn(() => step(future, past));
}

export function keepAsBaseline(): void {
  baseline.value = board.peek().toml;
  save("baseline", board.peek().toml);
}

/** Sets the time of a turn, if the library can read it. */
export async function setSeconds(text: string): Promise<Refusal | undefined> {
  const { refusal } = await editor.ask("figures", { toml: "size = 1", seconds: text });
  if (!refusal) {
    seconds.value = text;
    save("seconds", text);
  }
  return refusal;
}
