// The board as it is being built, with what is pointed at drawn over it.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Board, BoardMap } from "../engine/protocol";
import { selected, tool } from "../state/view";
import { board, shown } from "../state/work";
import { cancel, drag, objection } from "./drag";
import { numbered } from "./geometry";
import { cursor, handlesFor, hovered } from "./input";
import { onKeyDown, onPointerDown, onPointerMove, onPointerUp, onTouchStart } from "./input";
import { Tools } from "./Tools";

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

function Frame(props: { map: BoardMap; square?: number; kind: string }): JSX.Element | null {
  const place = numbered(props.map, props.square);
  if (!place) return null;
  const [x, y] = place.corner;
  const side = props.map.side - 4;
  return <rect class={props.kind} x={x + 2} y={y + 2} width={side} height={side} rx="6" />;
}

export function BoardEditor(): JSX.Element {
  const { map } = shown.value;
  const picture = useMemo(() => <g dangerouslySetInnerHTML={{ __html: map.body }} />, [map.body]);
  const traps = useMemo(
    () =>
      map.squares
        .filter((it) => it.is_trap)
        .map((it) => <Frame map={map} square={it.square} kind="trap" />),
    [map],
  );
  const underMouse = handlesFor([hovered.value?.square, hovered.value?.jump]);
  const ofSelected = handlesFor([selected.value?.square, selected.value?.jump, drag.value?.over]);

  return (
    <section class="board" aria-label="The board">
      <svg
        viewBox={`0 0 ${map.width} ${map.height}`}
        class={underMouse.length > 0 && !tool.value ? "can-grab" : ""}
        tabindex={0}
        role="application"
        aria-label={`The board ${board.value.name}`}
        aria-describedby="board-keys"
        onPointerDown={onPointerDown}
        onTouchStart={onTouchStart}
        onPointerMove={onPointerMove}
        onPointerUp={onPointerUp}
        onPointerCancel={cancel}
        onPointerLeave={() => (hovered.value = undefined)}
        onKeyDown={onKeyDown}
        onBlur={() => drag.peek() && cancel()}
      >
        <g aria-hidden="true">{picture}</g>
        <g class="marks" aria-hidden="true">
          {traps}
          <Frame map={map} square={hovered.value?.square} kind="hovered" />
          <Frame map={map} square={selected.value?.square} kind="selected" />
          <Frame map={map} square={drag.value?.from ?? tool.value?.from} kind="selected" />
          <Frame map={map} square={objection.value && drag.value?.over} kind="forbidden" />
          <Frame map={map} square={cursor.value} kind="cursor" />
          {[...new Set([...underMouse, ...ofSelected])].map((square) => {
            const [x, y] = numbered(map, square)?.anchor ?? [];
            return <circle class="handle" cx={x} cy={y} r="15" />;
          })}
        </g>
      </svg>
      <Tools />
      <p class="unseen" aria-live="polite">
        {drag.value && `Carrying from ${drag.value.from}. `}
        {described(shown.value, cursor.value)}
      </p>
    </section>
  );
}
