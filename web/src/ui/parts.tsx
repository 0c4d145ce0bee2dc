// Small parts that the whole page uses.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Refusal } from "../engine/protocol";
import { edit } from "../state/work";

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The library's causes and warnings have no capital and no full stop. */
export function sentence(text: string): string {
  return capitalised(text) + (/[.?!]$/.test(text) ? "" : ".");
}

export function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

export function Refused({ refusal }: { refusal: Refusal | undefined }): JSX.Element | null {
  if (!refusal) return null;
  const { problems, offer } = refusal;
  // One button mends them all, so one problem is enough to say what is wrong.
  const told = problems.slice(0, offer ? 1 : 8);
  const more = problems.length - told.length;
  return (
    <div class="refusal" role="alert">
      {told.map(({ line, cause, remedy }) => (
        <p>
          <strong>{sentence(line ? `Line ${line}: ${cause}` : cause)}</strong>{" "}
          {!offer && sentence(remedy)}
        </p>
      ))}
      {more > 0 && <p>And {more} more like that.</p>}
      {offer && <button onClick={() => void edit(offer.edits)}>{offer.words}</button>}
    </div>
  );
}

/** What is shown only to those who ask for it. Its contents are not made until then. */
export function More(props: { title: string; children: ComponentChildren }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <details class="more" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{props.title}</summary>
      {isOpen && props.children}
    </details>
  );
}

export function Section(props: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <section class="part" aria-label={props.title}>
      <h2>{props.title}</h2>
      {props.children}
    </section>
  );
}
