// Choosing a file, pasting text or a link, and saying how to read what is not understood.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { openFile, openSource, openText, opening } from "./state/opening";
import type { Opening } from "./state/opening";
import { discard, refreshShelf, shelf } from "./state/shelf";
import { board, catalogue } from "./state/work";
import { download } from "./ui/download";
import { Choice, Field } from "./ui/fields";
import { Refused } from "./ui/parts";

function Shelf(): JSX.Element | null {
  if (shelf.value.length === 0) return null;
  return (
    <>
      <h3>Your earlier boards</h3>
      <ul class="shelf">
        {shelf.value.map((item) => (
          <li key={item.key}>
            <button onClick={() => void openText(item.toml)}>{item.name}</button>
            <small>{new Date(item.time).toLocaleString()}</small>
            <button
              aria-label={`Save ${item.name}`}
              onClick={() => download(`${item.name}.toml`, item.toml)}
            >
              Save
            </button>
            <button
              aria-label={`Remove ${item.name}`}
              onClick={() => confirm(`Remove ${item.name} for good?`) && discard(item)}
            >
              Remove
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}

export function OpenDialog({ about }: { about: Opening }): JSX.Element {
  const { source, refusal, boards } = about;
  const dialog = useRef<HTMLDialogElement>(null);
  const [text, setText] = useState(
    source && !source.name ? new TextDecoder().decode(source.file) : "",
  );
  const [shape, setShape] = useState("");
  const [size, setSize] = useState("");
  const [number, setNumber] = useState("1");
  const file = source?.name && !text.trim() ? source : undefined;
  const suggested = catalogue.shapes.find(({ name }) => name === refusal?.may_read_as);
  const shapes = catalogue.shapes.map(({ name, meaning }): [string, string] => [
    name,
    `Only its numbers, as ${name} (${meaning})`,
  ]);

  useLayoutEffect(() => {
    refreshShelf();
    if (!dialog.current?.open) dialog.current?.showModal();
  }, [about]);

  // The event comes a moment after the dialog closed, and a refusal may have opened it again since.
  function onClose(): void {
    if (!dialog.current?.open) opening.value = undefined;
  }

  function open(): void {
    const reading = {
      read_as: shape || undefined,
      size: (shape && size.trim()) || undefined,
      number: boards && !shape ? Number(number) : undefined,
    };
    void (file ? openSource(file, reading) : openText(text, reading));
  }

  function onFile(chosen: File | undefined): void {
    setText("");
    if (chosen) void openFile(chosen);
  }

  return (
    <dialog ref={dialog} aria-labelledby="open-title" onClose={onClose}>
      <header>
        <h2 id="open-title">Open {file?.name ?? "a board"}</h2>
        <button onClick={() => dialog.current?.close()}>Close</button>
      </header>
      <Refused refusal={refusal} />
      {suggested && <p class="about">It may help to read only its numbers, as {suggested.name}.</p>}
      <div class="field">
        <label for="open-file">A file: TOML, JSON, YAML, CSV, text or a piece of a program</label>
        <input
          id="open-file"
          type="file"
          onChange={(event) => onFile(event.currentTarget.files?.[0])}
        />
      </div>
      <div class="field">
        <label for="open-text">Or paste a board, or a link to one</label>
        <textarea
          id="open-text"
          rows={5}
          spellcheck={false}
          placeholder={"snake 34 12\nladder 6 27"}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </div>
      <div class="fields">
        <Choice
          label="Read"
          options={[["", "As it is written"], ...shapes]}
          value={shape}
          onCommit={setShape}
        />
        {shape && <Field label="Last square" kind="number" value={size} onCommit={setSize} />}
        {boards && !shape && (
          <Choice
            label={`Which of its ${boards} boards`}
            options={Array.from({ length: boards }, (_, index) => String(index + 1))}
            value={number}
            onCommit={setNumber}
          />
        )}
      </div>
      <p class="buttons">
        <button class="main" disabled={!file && !text.trim()} onClick={open}>
          Open it
        </button>
        <button onClick={() => setText(board.value.toml)}>Edit the present board as text</button>
      </p>
      <Shelf />
    </dialog>
  );
}
