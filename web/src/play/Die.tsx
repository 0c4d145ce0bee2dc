import type { JSX } from "preact";

/** For each number up to six, which of the nine places on a face have a pip. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** A roll, in pips if it is of one die that could show it. Several are drawn as a pile. */
export function Die({ roll, dice }: { roll: number; dice: number }): JSX.Element {
  const pips = dice === 1 ? PIPS[roll] : undefined;
  return (
    <svg class="die" viewBox="0 0 60 60" aria-hidden="true">
      {dice > 1 && <rect x="2" y="2" width="56" height="56" rx="11" transform="rotate(18 30 30)" />}
      <rect x="2" y="2" width="56" height="56" rx="11" />
      {pips?.map((place) => (
        <circle cx={16 + 14 * (place % 3)} cy={16 + 14 * Math.floor(place / 3)} r="5" />
      ))}
      {!pips && (
        <text x="30" y="39" font-size={roll > 99 ? 18 : 26}>
          {roll}
        </text>
      )}
    </svg>
  );
}
