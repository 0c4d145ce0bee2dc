// How the library's findings are shown.

import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Following } from "../engine/hooks";
import type { Question, View } from "../engine/protocol";
import { More, Refused, capitalised } from "./parts";

/** The first sentence is the answer, and the rest is said more quietly. */
export function Finding({ sentences }: { sentences: string[] }): JSX.Element {
  const [first = "", ...rest] = sentences.map(capitalised);
  return (
    <p class="finding">
      <strong>{first}</strong> {rest.join(" ")}
    </p>
  );
}

/** The charts of these names, in this order. */
export function Charts({ view, names }: { view: View; names: string[] }): JSX.Element {
  const pictures = names.flatMap((name) => view.pictures.filter((it) => it.name === name));
  return (
    <>
      {pictures.map((picture) => (
        <figure>
          <h3>{picture.title}</h3>
          <div dangerouslySetInnerHTML={{ __html: picture.svg }} />
          {picture.caption.trim() && <figcaption>{picture.caption}</figcaption>}
        </figure>
      ))}
    </>
  );
}

/** With more columns than this, a table would not fit, so each row is set as a card. */
const MOST_COLUMNS = 3;

/** Gives each cell its column's heading, which the style sheet shows in a card. */
function withHeadings(html: string): string {
  const parsed = new DOMParser().parseFromString(html, "text/html");
  for (const table of parsed.querySelectorAll("table")) {
    const headings = Array.from(table.querySelectorAll("th"), (cell) => cell.textContent);
    table.classList.toggle("cards", headings.length > MOST_COLUMNS);
    for (const cell of table.querySelectorAll("td")) {
      cell.dataset.heading = headings[cell.cellIndex] ?? "";
    }
  }
  return parsed.body.innerHTML;
}

function Tables({ view }: { view: View }): JSX.Element {
  const html = useMemo(() => withHeadings(view.figures), [view.figures]);
  return <div dangerouslySetInnerHTML={{ __html: html }} />;
}

export function AllFigures({ view }: { view: View }): JSX.Element | null {
  if (!view.figures && view.about.length === 0) return null;
  return (
    <More title="All the figures">
      <Tables view={view} />
      {view.about.map((line) => (
        <p class="about">{capitalised(line)}</p>
      ))}
    </More>
  );
}

export function Report({ view, charts }: { view: View; charts: string[] }): JSX.Element {
  return (
    <>
      <Finding sentences={view.answer} />
      <Charts view={view} names={charts} />
      <AllFigures view={view} />
    </>
  );
}

export function Working(props: { share?: number | null; onStop(): void }): JSX.Element {
  // A bar with no value shows that work goes on, where nobody knows how much is left.
  const bar = props.share ? (
    <progress key="known" aria-label="Progress" value={props.share} />
  ) : (
    <progress key="unknown" aria-label="Progress" />
  );
  return (
    <p class="working">
      <span>Working it out…</span>
      {bar}
      <button onClick={props.onStop}>Stop</button>
    </p>
  );
}

/** A result that follows the board. One that is out of date is dimmed while it is redone, and is taken away if that is stopped. */
export function Live<Q extends Question>(props: {
  status: Following<Q>;
  children: ComponentChildren;
}): JSX.Element {
  const { isBusy, isCurrent, refusal, share, stop, retry } = props.status;
  if (!isBusy && !isCurrent) {
    return (
      <p class="buttons">
        Stopped. <button onClick={retry}>Work it out</button>
      </p>
    );
  }
  // Only work that has gone on for a while reports its progress.
  return (
    <div class="live" aria-busy={isBusy}>
      {isBusy && share !== undefined && <Working share={share} onStop={stop} />}
      <div class={isCurrent ? "" : "stale"}>
        <Refused refusal={refusal} />
        {props.children}
      </div>
    </div>
  );
}
