// Finding squares in the library's picture of a board.

import type { BoardMap, Jump, MapSquare, Point } from "../engine/protocol";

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

/** Where a square goes if it is carried as far, across and down, as from one other square to another. */
export function carried(
  map: BoardMap,
  square: number,
  from: number,
  to: number,
): number | undefined {
  const [moved, start, end] = [square, from, to].map((number) => numbered(map, number));
  if (!moved || !start || !end) return undefined;
  const across = (end.corner[0] - start.corner[0]) / map.side;
  const down = (end.corner[1] - start.corner[1]) / map.side;
  return neighbour(map, moved, [across, down])?.square;
}

/** How far a point is from the straight line between the ends of a jump. */
export function distanceFrom(map: BoardMap, jump: Jump, [x, y]: Point): number {
  const [startX, startY] = numbered(map, jump.from)?.anchor ?? [0, 0];
  const [endX, endY] = numbered(map, jump.to)?.anchor ?? [0, 0];
  const [across, down] = [endX - startX, endY - startY];
  const along = ((x - startX) * across + (y - startY) * down) / (across ** 2 + down ** 2);
  const nearest = Math.min(1, Math.max(0, along));
  return Math.hypot(startX + nearest * across - x, startY + nearest * down - y);
}
