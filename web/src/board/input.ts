// What a mouse, a finger and the keyboard do on the board.

import { signal } from "@preact/signals";
import type { Point } from "../engine/protocol";
import { selected, tool } from "../state/view";
import { board, shown } from "../state/work";
import { cancel, carryTo, drag, drop, pickUp, removeAt } from "./drag";
import { distanceFrom, neighbour, numbered, squareAt } from "./geometry";
import { focusInspector } from "./Inspector";
import { tap } from "./Tools";

const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Half the width of a ladder, in the picture's units. */
const LADDER_REACH = 10;

/** The square that the keyboard is on. */
export const cursor = signal(1);
/** What a mouse is over: a square, and the start of any jump that crosses it there. */
export const hovered = signal<{ square: number; jump?: number } | undefined>(undefined);

/** Whether the drag under way may carry anything. A finger that moves is scrolling, unless it holds a handle. */
let canCarry = false;

function pointOf(event: PointerEvent): Point {
  const toScreen = (event.currentTarget as SVGSVGElement).getScreenCTM();
  const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(toScreen?.inverse());
  return [point.x, point.y];
}

function squareUnder(event: PointerEvent): number | undefined {
  return squareAt(shown.peek().map, pointOf(event))?.square;
}

/** The start of the jump under the pointer. A ladder is held between its rungs too. */
function jumpUnder(event: PointerEvent): number | undefined {
  const drawn = (event.target as Element).closest<SVGElement>("[data-from]");
  if (drawn) return Number(drawn.dataset.from);
  const { map, jumps } = shown.peek();
  const point = pointOf(event);
  const ladders = jumps.filter((jump) => jump.kind === "ladder");
  return ladders.find((ladder) => distanceFrom(map, ladder, point) < LADDER_REACH)?.from;
}

/** Both ends of each jump that has an end on one of these squares. */
export function handlesFor(squares: (number | undefined)[]): number[] {
  return shown.value.jumps
    .filter((jump) => squares.includes(jump.from) || squares.includes(jump.to))
    .flatMap((jump) => [jump.from, jump.to]);
}

export function onPointerDown(event: PointerEvent): void {
  const square = squareUnder(event);
  if (square === undefined || event.button !== 0 || !event.isPrimary) return;
  const isOnAHandle = handlesFor([selected.peek()?.square, selected.peek()?.jump]).includes(square);
  canCarry = event.pointerType === "mouse" || isOnAHandle;
  const crossing = tool.peek() ? undefined : jumpUnder(event);
  (event.currentTarget as Element).setPointerCapture(event.pointerId);
  cursor.value = square;
  pickUp(square, crossing);
}

/** This comes just after `onPointerDown`, and is the only event that can keep a page from scrolling. */
export function onTouchStart(event: TouchEvent): void {
  if (drag.peek() && canCarry && event.touches.length === 1) event.preventDefault();
}

export function onPointerMove(event: PointerEvent): void {
  if (!event.isPrimary) return;
  const square = squareUnder(event);
  const isHovering = event.pointerType !== "touch" && square !== undefined;
  const jump = drag.peek() ? undefined : jumpUnder(event);
  if (square !== hovered.peek()?.square || jump !== hovered.peek()?.jump) {
    hovered.value = isHovering ? { square, jump } : undefined;
  }
  if (square !== undefined && event.buttons > 0 && canCarry) void carryTo(square);
}

function release(): void {
  const ended = drag.peek();
  if (!ended) return;
  if (ended.from !== ended.over) {
    tool.value = undefined;
    return void drop(ended);
  }
  cancel();
  void tap(ended.from, ended.grip?.by === "body" ? ended.grip.jump.from : undefined);
}

/** Letting go off the board changes nothing, and nor does a swipe. */
export function onPointerUp(event: PointerEvent): void {
  if (!event.isPrimary || !drag.peek()) return;
  const square = squareUnder(event);
  if (square === undefined || (!canCarry && square !== drag.peek()?.from)) cancel();
  else release();
}

export function onKeyDown(event: KeyboardEvent): void {
  const { map } = board.peek();
  const here = numbered(map, cursor.peek()) ?? map.squares[0];
  const arrow = ARROWS[event.key];
  if (!here || event.ctrlKey || event.metaKey || event.altKey) return;
  if (arrow) {
    cursor.value = (neighbour(map, here, arrow) ?? here).square;
    void carryTo(cursor.peek());
  } else if (event.key === " " || event.key === "Enter") {
    if (drag.peek()) release();
    else if (tool.peek()) void tap(here.square);
    else if (event.key === " ") pickUp(here.square);
    else void tap(here.square).then(() => focusInspector());
  } else if (event.key === "Delete" || event.key === "Backspace") {
    cancel();
    void removeAt(here.square);
  } else if (event.key === "Escape") {
    cancel();
  } else {
    return;
  }
  event.preventDefault();
}
