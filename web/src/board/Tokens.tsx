import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { BoardMap } from "../engine/protocol";
import { numbered } from "./geometry";

/** Each seat's square, while a game is being watched. */
export const tokens = signal<number[]>([]);

/** More would hide each other. */
const MOST_TOKENS = 40;

export function Tokens({ map }: { map: BoardMap }): JSX.Element {
  const seats = tokens.value.slice(0, MOST_TOKENS);
  const spread = seats.length > 1 ? map.side / 4.5 : 0;
  return (
    <g>
      {seats.map((square, seat) => {
        const [left, top] = numbered(map, square)?.corner ?? [0, 0];
        // Each seat has its own place round a square's middle, so that tokens can share a square.
        const angle = (2 * Math.PI * (seat + 0.5)) / seats.length;
        const x = left + map.side / 2 + spread * Math.cos(angle);
        const y = top + map.side / 2 + spread * Math.sin(angle);
        return (
          <g class="token" key={seat} style={{ transform: `translate(${x}px, ${y}px)` }}>
            <circle r="14" fill={map.colours[seat]} />
            <text y="5">{seat + 1}</text>
          </g>
        );
      })}
    </g>
  );
}
