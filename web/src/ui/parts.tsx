// How the library's answers are shown.

import type { ComponentChildren, JSX } from "preact";
import type { Picture, Refusal, View } from "../engine/protocol";

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function Refused({ refusal }: { refusal: Refusal | undefined }): JSX.Element | null {
  if (!refusal) return null;
  return (
    <div class="refusal" role="alert">
      {refusal.problems.slice(0, 8).map(({ line, cause, remedy }) => (
        <p>
          <strong>{line ? `Line ${line}: ${cause}` : capitalised(cause)}.</strong>{" "}
          {capitalised(remedy)}
          {remedy.endsWith("?") ? "" : "."}
        </p>
      ))}
    </div>
  );
}

export function Chart({ picture }: { picture: Picture }): JSX.Element {
  return (
    <figure>
      <h3>{picture.title}</h3>
      <div dangerouslySetInnerHTML={{ __html: picture.svg }} />
      {picture.caption.trim() && <figcaption>{picture.caption}</figcaption>}
    </figure>
  );
}

/** The charts of these names, in this order. */
export function Charts({ view, names }: { view: View; names: string[] }): JSX.Element {
  const pictures = names.flatMap((name) => view.pictures.filter((it) => it.name === name));
  return (
    <>
      {pictures.map((picture) => (
        <Chart picture={picture} />
      ))}
    </>
  );
}

export function Tables({ view }: { view: View }): JSX.Element {
  // A wide table scrolls, so the keyboard must be able to reach it.
  const html = view.figures.replaceAll('<div class="scroll">', '<div class="scroll" tabindex="0">');
  return <div dangerouslySetInnerHTML={{ __html: html }} />;
}

export function Report({ view, charts }: { view: View; charts: string[] }): JSX.Element {
  return (
    <>
      <p class="finding">{capitalised(view.answer.join(" "))}</p>
      <Charts view={view} names={charts} />
      <Tables view={view} />
      {view.about.map((line) => (
        <p class="about">{capitalised(line)}</p>
      ))}
    </>
  );
}

/** Dims what is out of date, if the new answer is slow to come. */
export function Live({
  status,
  children,
}: {
  status: { isBusy: boolean; refusal?: Refusal; reply?: unknown };
  children: ComponentChildren;
}): JSX.Element {
  return (
    <div class="live" aria-busy={status.isBusy}>
      <Refused refusal={status.refusal} />
      {status.isBusy && !status.reply && <p class="about">Working it out…</p>}
      {children}
    </div>
  );
}
