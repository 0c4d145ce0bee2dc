// The game that is being played on the open board. It is stored after every action, so that a reload in a lesson loses nothing.

import { batch, signal } from "@preact/signals";
import { Engine } from "../engine/engine";
import { seedOf } from "../engine/protocol";
import type { Action, Refusal, Request, Scene } from "../engine/protocol";
import { load, save } from "../state/storage";
import { board, docId } from "../state/work";

const HOP_MS = 190;
const SLIDE_MS = 750;

/** It keeps the board as it was at the first roll. `isCounted` says that it is among the class's games. */
export type Game = Request<"play"> & { isCounted?: boolean };

const engine = new Engine();

export const game = signal<Game | undefined>(undefined);
export const scene = signal<Scene | undefined>(undefined);
export const refused = signal<Refusal | undefined>(undefined);
/** Where the tokens are drawn, which is behind the scene while one is moving. */
export const tokens = signal<{ squares: number[]; milliseconds: number }>({
  squares: [],
  milliseconds: 0,
});
/** The scene that a token is on its way to. */
export const coming = signal<Scene | undefined>(undefined);

function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

async function moveToken({ mover = 0, steps }: Scene, isWanted: () => boolean): Promise<void> {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const square of steps) {
    if (!isWanted()) return;
    const { squares } = tokens.peek();
    const milliseconds = Math.abs(square - (squares[mover] ?? 0)) > 1 ? SLIDE_MS : HOP_MS;
    tokens.value = { squares: squares.with(mover, square), milliseconds };
    await pause(milliseconds);
  }
}

/** The game that is to be shown next. A newer one takes its place. */
let latest: Game | undefined;

async function show(next: Game, isMoved = false): Promise<void> {
  latest = next;
  const isWanted = (): boolean => latest === next;
  const key = `game.${docId.peek()}`;
  const { reply, refusal } = await engine.ask("play", next);
  if (!isWanted()) return;
  if (reply) save(key, JSON.stringify(next));
  if (reply && isMoved) {
    coming.value = reply;
    await moveToken(reply, isWanted);
  }
  if (!isWanted()) return;
  latest = undefined;
  batch(() => {
    coming.value = undefined;
    refused.value = refusal;
    if (!reply) return;
    game.value = next;
    scene.value = reply;
    tokens.value = { squares: reply.squares, milliseconds: SLIDE_MS };
  });
}

/** The game of this number, or else any. */
export function newGame(number = ""): Promise<void> {
  return show({ toml: board.peek().toml, ...seedOf(number), actions: [] });
}

function stored(): Game | undefined {
  try {
    return JSON.parse(load(`game.${docId.peek()}`) ?? "");
  } catch {
    return undefined;
  }
}

/** Goes on with the board's game. One that has not begun follows the board. */
export function resumeGame(): Promise<void> {
  const present = game.peek() ?? stored();
  return present?.actions?.length ? show(present) : newGame();
}

/** A tap while a token moves is taken for a slip, and does nothing. */
export function act(action: Action): void {
  const present = game.peek();
  if (!present || latest) return;
  void show({ ...present, actions: [...present.actions, action] }, action !== "finish");
}

export function takeBack(): void {
  const present = game.peek();
  if (present) void show({ ...present, actions: present.actions.slice(0, -1) });
}

export function restoreGame(earlier: Game): void {
  void show(earlier);
}

docId.subscribe(() => {
  latest = undefined;
  game.value = undefined;
  scene.value = undefined;
  coming.value = undefined;
});
