// How many games take how long, with the curve from before the last edit as a faint line.

import type { JSX } from "preact";
import type { Curve } from "../engine/protocol";

function lastMinute({ step, shares }: Curve): number {
  return step * shares.length;
}

/** The share of games for each minute, so that curves with unlike steps can be compared. */
function densities({ step, shares }: Curve): number[] {
  return shares.map((share) => share / step);
}

/** Round numbers of minutes, of which there are at most five. */
function ticks(end: number): number[] {
  const power = 10 ** Math.floor(Math.log10(end / 5));
  const gap = [1, 2, 5, 10].map((factor) => factor * power).find((it) => end / it <= 5.5) ?? end;
  const all = Array.from({ length: 5 }, (_, index) => Number(((index + 1) * gap).toPrecision(2)));
  return all.filter((minute) => minute < 0.93 * end);
}

export function Distribution(props: { curve?: Curve; before?: Curve }): JSX.Element {
  const { curve, before } = props;
  if (!curve) return <div class="distribution" />;
  // An earlier curve that is far off must not squash this one.
  const own = { end: lastMinute(curve), top: Math.max(...densities(curve)) };
  const end = Math.min(2 * own.end, Math.max(own.end, before ? lastMinute(before) : 0));
  const top = Math.min(2 * own.top, Math.max(own.top, ...(before ? densities(before) : [])));
  const across = (minute: number): number => (100 * minute) / end;

  function line(drawn: Curve): string {
    const points = densities(drawn).map((density, index) => {
      const down = 100 - (96 * density) / top;
      return `L${across((index + 0.5) * drawn.step).toFixed(2)} ${down.toFixed(2)}`;
    });
    return `M0 100${points.join("")}`;
  }

  return (
    <div class="distribution" role="img" aria-label="How many games take each number of minutes">
      <svg viewBox="0 0 100 100" preserveAspectRatio="none">
        <path class="area" d={`${line(curve)}V100Z`} />
        {before && <path class="before" d={line(before)} />}
        <path class="now" d={line(curve)} />
        <path class="most" d={`M${across(curve.p90)} 100V30`} />
      </svg>
      <span class="most" style={{ left: `${across(curve.p90)}%` }}>
        9 in 10
      </span>
      {before && <span class="key">before</span>}
      {ticks(end).map((minute, index) => (
        <span class="tick" style={{ left: `${across(minute)}%` }}>
          {minute.toLocaleString("en")}
          {index === 0 && " min"}
        </span>
      ))}
    </div>
  );
}
