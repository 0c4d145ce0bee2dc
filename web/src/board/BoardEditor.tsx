// The board itself, which takes the mouse, a finger or the keyboard.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Board, BoardMap, Point } from "../engine/protocol";
import { board, selected, shown } from "../state/work";
import { Refused } from "../ui/parts";
import { cancel, carryTo, drag, drop, objection, pickUp, removeAt } from "./drag";
import { neighbour, numbered, squareAt } from "./geometry";
import { Tokens } from "./Tokens";

const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The square that the keyboard is on. */
const cursor = signal(1);
const hovered = signal<number | undefined>(undefined);

function squareUnder(event: PointerEvent): number | undefined {
  const toScreen = (event.currentTarget as SVGSVGElement).getScreenCTM();
  const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(toScreen?.inverse());
  return squareAt(shown.peek().map, [point.x, point.y])?.square;
}

function onPointerDown(event: PointerEvent): void {
  const square = squareUnder(event);
  if (square === undefined || event.button !== 0 || !event.isPrimary) return;
  (event.currentTarget as Element).setPointerCapture(event.pointerId);
  cursor.value = square;
  pickUp(square);
}

function onPointerMove(event: PointerEvent): void {
  if (!event.isPrimary) return;
  const square = squareUnder(event);
  hovered.value = event.pointerType === "touch" ? undefined : square;
  if (square !== undefined && event.buttons > 0) void carryTo(square);
}

/** Letting go off the board changes nothing. */
function onPointerUp(event: PointerEvent): void {
  if (!event.isPrimary) return;
  if (squareUnder(event) === undefined) cancel();
  else void drop();
}

function onKeyDown(event: KeyboardEvent): void {
  const map = shown.peek().map;
  const here = numbered(map, cursor.peek()) ?? map.squares[0];
  const arrow = ARROWS[event.key];
  if (!here || event.ctrlKey || event.metaKey || event.altKey) return;
  if (arrow) {
    cursor.value = (neighbour(map, here, arrow) ?? here).square;
    void carryTo(cursor.peek());
  } else if (event.key === " " || event.key === "Enter") {
    if (drag.peek()) void drop();
    else if (event.key === " ") pickUp(here.square);
    else selected.value = here.square;
  } else if (event.key === "Delete" || event.key === "Backspace") {
    cancel();
    void removeAt(here.square);
  } else if (event.key === "Escape") {
    cancel();
    selected.value = undefined;
  } else {
    return;
  }
  event.preventDefault();
}

/** A square in words, for a screen reader. */
function described(present: Board, square: number): string {
  const parts = [`Square ${square}`];
  for (const jump of present.jumps) {
    if (jump.from === square) parts.push(`${jump.kind} to ${jump.to}`);
    if (jump.to === square) parts.push(`end of the ${jump.kind} from ${jump.from}`);
  }
  const special = present.special.find((it) => it.at === square);
  if (special) parts.push(special.label ?? "special square");
  if (numbered(present.map, square)?.is_trap) parts.push("a trap");
  return parts.join(", ");
}

function Frame({
  map,
  square,
  kind,
}: {
  map: BoardMap;
  square: number | undefined;
  kind: string;
}): JSX.Element | null {
  const place = numbered(map, square);
  if (!place) return null;
  const [x, y] = place.corner;
  return (
    <rect class={kind} x={x + 2} y={y + 2} width={map.side - 4} height={map.side - 4} rx="6" />
  );
}

export function BoardEditor(): JSX.Element {
  const { map, jumps } = shown.value;
  const picture = useMemo(() => <g dangerouslySetInnerHTML={{ __html: map.body }} />, [map.body]);
  const traps = useMemo(
    () =>
      map.squares
        .filter((it) => it.is_trap)
        .map((it) => <Frame map={map} square={it.square} kind="trap" />),
    [map],
  );
  const pointedAt = [hovered.value, selected.value, drag.value?.over];
  const ends = jumps
    .filter((jump) => pointedAt.includes(jump.from) || pointedAt.includes(jump.to))
    .flatMap((jump) => [jump.from, jump.to]);
  const isOnAnEnd = hovered.value !== undefined && ends.includes(hovered.value);

  return (
    <section class="board" aria-label="The board">
      <svg
        viewBox={`0 0 ${map.width} ${map.height}`}
        class={isOnAnEnd ? "can-grab" : ""}
        tabindex={0}
        role="application"
        aria-label={`The board ${board.value.name}`}
        aria-describedby="board-keys"
        onPointerDown={onPointerDown}
        onPointerMove={onPointerMove}
        onPointerUp={onPointerUp}
        onPointerCancel={cancel}
        onPointerLeave={() => (hovered.value = undefined)}
        onKeyDown={onKeyDown}
        onBlur={() => drag.peek() && cancel()}
      >
        <g aria-hidden="true">
          {picture}
          {traps}
          <Frame map={map} square={hovered.value} kind="hovered" />
          <Frame map={map} square={selected.value} kind="selected" />
          <Frame map={map} square={drag.value?.from} kind="selected" />
          <Frame map={map} square={objection.value && drag.value?.over} kind="forbidden" />
          <Frame map={map} square={cursor.value} kind="cursor" />
          {ends.map((square) => {
            const [x, y] = numbered(map, square)?.anchor ?? [];
            return <circle class="handle" cx={x} cy={y} r="15" />;
          })}
          <Tokens map={map} />
        </g>
      </svg>
      <div class="under-board">
        {objection.value ? (
          <Refused refusal={objection.value} />
        ) : (
          <p class="hint">
            Drag between two squares to add a snake or ladder. Drag an end to move it. Tap a square
            for more.
          </p>
        )}
        <p class="hint keys" id="board-keys">
          Arrow keys move. Space picks up and puts down. Enter opens a square. Delete removes.
        </p>
        <p class="unseen" aria-live="polite">
          {drag.value && `Carrying from ${drag.value.from}. `}
          {described(shown.value, cursor.value)}
        </p>
      </div>
    </section>
  );
}
