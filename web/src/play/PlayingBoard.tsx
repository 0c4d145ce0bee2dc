// The board of the game that is being played, with its tokens. A tap on it rolls.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { numbered } from "../board/geometry";
import type { BoardMap } from "../engine/protocol";
import { board } from "../state/work";
import { act, coming, scene, tokens } from "./game";

/** More would hide each other. */
const MOST_TOKENS = 40;

function Token({ map, seat }: { map: BoardMap; seat: number }): JSX.Element {
  const { squares, milliseconds } = tokens.value;
  const [left, top] = numbered(map, squares[seat])?.corner ?? [0, 0];
  // Tokens that share a square stand round its middle.
  const sharing = [...squares.keys()].filter((other) => squares[other] === squares[seat]);
  const spread = sharing.length > 1 ? map.side / 4 : 0;
  const angle = (2 * Math.PI * (sharing.indexOf(seat) + 0.5)) / sharing.length;
  const x = left + map.side / 2 - spread * Math.sin(angle);
  const y = top + map.side / 2 - spread * Math.cos(angle);
  const style = {
    transform: `translate(${x}px, ${y}px)`,
    transitionDuration: `${milliseconds}ms`,
  };
  return (
    <g class="token" data-square={squares[seat]} style={style}>
      <circle r="14" fill={map.colours[seat]} />
      <text y="5">{seat + 1}</text>
    </g>
  );
}

function roll(): void {
  const { question, closing } = scene.peek() ?? {};
  if (!question && !closing) act("roll");
}

export function PlayingBoard(): JSX.Element {
  const map = scene.value?.map ?? board.value.map;
  const picture = useMemo(() => <g dangerouslySetInnerHTML={{ __html: map.body }} />, [map.body]);
  const seats = scene.value || coming.value ? tokens.value.squares.slice(0, MOST_TOKENS) : [];
  return (
    <section class="board playing" aria-label="The board">
      <svg
        viewBox={`0 0 ${map.width} ${map.height}`}
        role="img"
        aria-label="The game"
        onClick={roll}
      >
        {picture}
        {seats.map((_, seat) => (
          <Token key={seat} map={map} seat={seat} />
        ))}
      </svg>
    </section>
  );
}
