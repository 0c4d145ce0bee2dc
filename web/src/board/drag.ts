// Carrying one end of a snake or ladder from square to square, by pointer or by keyboard.

import { signal } from "@preact/signals";
import type { Edit, Refusal } from "../engine/protocol";
import { board, edit, editor, preview, selected } from "../state/work";

/** The square where the drag began, and the one that it is over. */
export const drag = signal<{ from: number; over: number } | undefined>(undefined);

/** Why the last move on the board was, or would be, refused. */
export const objection = signal<Refusal | undefined>(undefined);

/** Where a jump's start and another's end share a square, the end of the selected jump comes first. */
function changeFor(from: number, over: number): Edit {
  const jumps = board.peek().jumps;
  const ending = jumps.filter((jump) => jump.to === from);
  const chosen = ending.find((jump) => jump.from === selected.peek());
  const value = String(over);
  if (!chosen && jumps.some((jump) => jump.from === from)) {
    return { change: "jump", at: from, key: "from", value };
  }
  const jump = chosen ?? ending[0];
  if (jump) return { change: "jump", at: jump.from, key: "to", value };
  return { change: "add_jump", from: String(from), to: value };
}

export function pickUp(square: number): void {
  objection.value = undefined;
  drag.value = { from: square, over: square };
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
  while (drag.peek() && drag.peek() !== asked) {
    asked = drag.peek();
    await showPreview();
  }
  isAsking = false;
}

async function showPreview(): Promise<void> {
  const { from, over } = drag.peek() ?? { from: 0, over: 0 };
  const answer =
    from === over
      ? {}
      : await editor.ask("edit", { toml: board.peek().toml, edit: changeFor(from, over) });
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

/** Ends the drag. One that went nowhere selects its square. */
export async function drop(): Promise<void> {
  const ended = drag.peek();
  if (!ended) return;
  drag.value = undefined;
  if (ended.from === ended.over) {
    cancel();
    selected.value = ended.from;
    return;
  }
  const change = changeFor(ended.from, ended.over);
  objection.value = await edit(change);
  if (objection.peek()) return;
  const movedItsEnd = change.change === "jump" && change.key === "to";
  const start = change.change === "add_jump" ? ended.from : ended.over;
  if (selected.peek() !== undefined) selected.value = movedItsEnd ? change.at : start;
}

/** Removes the jump that starts on a square, or else one that ends there. */
export async function removeAt(square: number): Promise<void> {
  const jumps = board.peek().jumps;
  const jump = jumps.find((it) => it.from === square) ?? jumps.find((it) => it.to === square);
  if (jump) objection.value = await edit({ change: "remove_jump", at: jump.from });
}
