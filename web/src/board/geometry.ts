// Finding squares in the library's picture of a board.

import type { BoardMap, MapSquare, Point } from "../engine/protocol";

export function squareAt(map: BoardMap, [x, y]: Point): MapSquare | undefined {
  return map.squares.find(
    ({ corner: [left, top] }) => x >= left && x < left + map.side && y >= top && y < top + map.side,
  );
}

export function numbered(map: BoardMap, square: number | undefined): MapSquare | undefined {
  return square === undefined ? undefined : map.squares[square - (map.squares[0]?.square ?? 0)];
}

/** The square so many columns across and rows down from another. */
export function neighbour(
  map: BoardMap,
  from: MapSquare,
  [across, down]: Point,
): MapSquare | undefined {
  const [left, top] = from.corner;
  return squareAt(map, [left + (across + 0.5) * map.side, top + (down + 0.5) * map.side]);
}
