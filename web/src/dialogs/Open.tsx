// Choosing a file, pasting text or a link, and saying how to read what is not understood.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { catalogue } from "../state/library";
import { openFile, openSource, openText } from "../state/opening";
import type { Opening } from "../state/opening";
import { board } from "../state/work";
import { Dialog } from "../ui/Dialog";
import { Choice, Text } from "../ui/fields";
import type { Option } from "../ui/fields";
import { Refused } from "../ui/parts";

export function FilePicker({ children }: { children: ComponentChildren }): JSX.Element {
  async function onChange(input: HTMLInputElement): Promise<void> {
    const file = input.files?.[0];
    if (file) await openFile(file);
    // Choosing the same file again would otherwise be no change, though it may have been mended.
    input.value = "";
  }
  return (
    <label class="button">
      {children}
      <input class="unseen" type="file" onChange={(event) => void onChange(event.currentTarget)} />
    </label>
  );
}

export function Open({ about }: { about: Opening }): JSX.Element {
  const { source, boards } = about;
  const [text, setText] = useState("");
  const [refusal, setRefusal] = useState(about.refusal);
  const [shape, setShape] = useState("");
  const [size, setSize] = useState("");
  const [number, setNumber] = useState("1");
  const file = source?.name && !text.trim() ? source : undefined;
  const suggested = catalogue.shapes.find(({ name }) => name === refusal?.may_read_as);
  const shapes = catalogue.shapes.map(({ name, meaning }): Option => [
    name,
    `Only its numbers, as ${name} (${meaning})`,
  ]);

  useLayoutEffect(() => {
    setRefusal(about.refusal);
    if (source) setText(source.name ? "" : new TextDecoder().decode(source.file));
  }, [about]);

  function type(typed: string): void {
    setText(typed);
    setRefusal(undefined);
  }

  function open(): void {
    const reading = {
      read_as: shape || undefined,
      size: (shape && size.trim()) || undefined,
      number: boards && !shape ? Number(number) : undefined,
    };
    void (file ? openSource(file, reading) : openText(text, reading));
  }

  return (
    <Dialog title={`Open ${file?.name ?? "a board"}`}>
      <Refused refusal={refusal} />
      {suggested && <p class="about">It may help to read only its numbers, as {suggested.name}.</p>}
      <p class="buttons">
        <FilePicker>Choose a file</FilePicker>
        <small>One of this page's, a spreadsheet's CSV, or TOML, JSON, YAML, text or code.</small>
      </p>
      <Text
        label="Or paste a board, or a link to one"
        rows={5}
        placeholder={"snake 34 12\nladder 6 27"}
        value={text}
        onCommit={type}
      />
      <Choice
        label="Read"
        options={[["", "As it is written"], ...shapes]}
        value={shape}
        onCommit={setShape}
      />
      {shape && <Text label="Last square" value={size} onCommit={setSize} />}
      {boards && boards > 1 && !shape && (
        <Choice
          label={`Which of its ${boards} boards`}
          options={Array.from({ length: boards }, (_, at) => [`${at + 1}`, `${at + 1}`])}
          value={number}
          onCommit={setNumber}
        />
      )}
      <p class="buttons">
        <button class="main" disabled={!file && !text.trim()} onClick={open}>
          Open it
        </button>
        <button onClick={() => type(board.value.toml)}>Edit a copy of this board as text</button>
      </p>
    </Dialog>
  );
}
