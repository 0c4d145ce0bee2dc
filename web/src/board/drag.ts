// Carrying a snake or ladder, or one end of it, from square to square, by pointer or by keyboard.

import { signal } from "@preact/signals";
import type { Edit, Jump, Refusal } from "../engine/protocol";
import { refusal } from "../engine/protocol";
import { editor } from "../state/library";
import { selected } from "../state/view";
import { board, edit, preview } from "../state/work";
import { carried } from "./geometry";

export interface Drag {
  /** The square where it began, and the one that it is over. */
  from: number;
  over: number;
  /** What it holds. Without that, it draws a new jump. */
  grip?: { jump: Jump; by: "from" | "to" | "body" };
}

export const drag = signal<Drag | undefined>(undefined);

/** Why the last move on the board was, or would be, refused. */
export const objection = signal<Refusal | undefined>(undefined);

// An objection is to a move on the board as it was.
board.subscribe(() => (objection.value = undefined));

const OFF_THE_BOARD = refusal("that would put one end off the board", "move it less far");

/** Where several jumps have an end on a square, the selected one comes first, and then the one that starts there. */
function gripOn(square: number, crossing: number | undefined): Drag["grip"] {
  const { jumps } = board.peek();
  const ending = jumps.filter((jump) => jump.to === square);
  const { square: open, jump: pointedAt } = selected.peek() ?? {};
  const chosen = ending.find((jump) => jump.from === open || jump.from === pointedAt);
  if (chosen) return { jump: chosen, by: "to" };
  const starting = jumps.find((jump) => jump.from === square);
  if (starting) return { jump: starting, by: "from" };
  if (ending[0]) return { jump: ending[0], by: "to" };
  const held = jumps.find((jump) => jump.from === crossing);
  return held && { jump: held, by: "body" };
}

/** Nothing, if it would take a jump off the board. */
function changeFor({ from, over, grip }: Drag): (Edit & { from: number }) | undefined {
  if (!grip) return { change: "add_jump", from, to: over };
  const { jump, by } = grip;
  const move = { change: "move_jump", at: jump.from, from: jump.from, to: jump.to } as const;
  if (by !== "body") return { ...move, [by]: over };
  const start = carried(board.peek().map, jump.from, from, over);
  const end = carried(board.peek().map, jump.to, from, over);
  return start === undefined || end === undefined ? undefined : { ...move, from: start, to: end };
}

/** `crossing` is the start of the jump whose body is under the pointer. */
export function pickUp(square: number, crossing?: number): void {
  objection.value = undefined;
  drag.value = { from: square, over: square, grip: gripOn(square, crossing) };
}

let isAsking = false;

/** Shows the board as it would be. Squares that are crossed while the library is busy are skipped. */
export async function carryTo(over: number): Promise<void> {
  const present = drag.peek();
  if (!present || present.over === over) return;
  drag.value = { ...present, over };
  if (isAsking) return;
  isAsking = true;
  let asked;
  for (let latest = drag.peek(); latest && latest !== asked; latest = drag.peek()) {
    asked = latest;
    await showPreview(latest);
  }
  isAsking = false;
}

async function showPreview(under: Drag): Promise<void> {
  const change = changeFor(under);
  if (under.from === under.over || !change) {
    preview.value = undefined;
    objection.value = change ? undefined : OFF_THE_BOARD;
    return;
  }
  const answer = await editor.ask("edit", { toml: board.peek().toml, edits: [change] });
  if (drag.peek()) {
    preview.value = answer.reply;
    objection.value = answer.refusal;
  }
}

export function cancel(): void {
  drag.value = undefined;
  preview.value = undefined;
  objection.value = undefined;
}

/** Ends a drag that has left the square where it began. */
export async function drop(ended: Drag): Promise<void> {
  drag.value = undefined;
  const change = changeFor(ended);
  objection.value = change ? await edit(change) : OFF_THE_BOARD;
  if (change && !objection.peek() && selected.peek()) selected.value = { square: change.from };
}

/** Removes the jump that starts on a square, or one that ends there, or else what the square has. */
export async function removeAt(square: number): Promise<void> {
  const jump = gripOn(square, undefined)?.jump;
  objection.value = await edit(
    jump ? { change: "remove_jump", at: jump.from } : { change: "clear_square", at: square },
  );
}
