// Small parts that the whole page uses.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Edit, Refusal } from "../engine/protocol";
import { editKeepingVersion } from "../state/boards";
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

const MOST_PROBLEMS = 8;

function accept(edits: Edit[]): Promise<Refusal | undefined> {
  const removes = edits.some(({ change }) => change === "trim");
  return removes ? editKeepingVersion(edits, "it was made smaller") : edit(edits);
}

export function Refused({ refusal }: { refusal: Refusal | undefined }): JSX.Element | null {
  if (!refusal) return null;
  const { problems, offer } = refusal;
  if (offer) {
    // One button mends them all, so one problem is enough to say what is wrong.
    return (
      <div class="refusal" role="alert">
        <p>
          <strong>{sentence(offer.cause ?? problems[0]?.cause ?? "")}</strong>
        </p>
        <button onClick={() => void accept(offer.edits)}>{offer.words}</button>
      </div>
    );
  }
  const told = problems.slice(0, MOST_PROBLEMS);
  return (
    <div class="refusal" role="alert">
      {told.map(({ line, cause, remedy }) => (
        <p>
          <strong>{sentence(line ? `Line ${line}: ${cause}` : cause)}</strong> {sentence(remedy)}
        </p>
      ))}
      {problems.length > told.length && <p>And {problems.length - told.length} more.</p>}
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
