// Labelled controls. Each commits as it is used. One that is refused says why beneath itself, and goes back to what it was.

import type { ComponentChildren, JSX } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import type { Refusal } from "../engine/protocol";
import { selected } from "../state/view";
import { board } from "../state/work";
import type { Run } from "../state/work";
import { Refused } from "./parts";

export type Commit<Value> = (value: Value, run: Run) => Promise<Refusal | undefined> | void;

export interface Props<Value> {
  label: string;
  value: Value;
  onCommit: Commit<Value>;
  help?: string;
}

/** A refusal, for as long as the board and the square are the ones that it was about. */
function useRefusal(): [Refusal | undefined, (refusal: Refusal | undefined) => void] {
  const [kept, keep] = useState<{ refusal: Refusal; board: object; square?: object }>();
  const stillHolds = kept && kept.board === board.value && kept.square === selected.value;
  function setRefusal(refusal: Refusal | undefined): void {
    keep(refusal && { refusal, board: board.peek(), square: selected.peek() });
  }
  return [stillHolds ? kept.refusal : undefined, setRefusal];
}

/** What a control shows in place of its value, until the library has taken or refused that. */
export function useDraft<Value>(onCommit: Commit<Value>) {
  const [draft, setDraft] = useState<{ value: Value } | undefined>(undefined);
  const [refusal, setRefusal] = useRefusal();
  async function commit(value: Value, run: Run = {}): Promise<void> {
    const made = { value };
    setDraft(made);
    setRefusal((await onCommit(value, run)) ?? undefined);
    setDraft((latest) => (latest === made ? undefined : latest));
  }
  return { draft, commit, refusal, setRefusal };
}

export function Row(props: {
  id: string;
  label: string;
  help?: string;
  kind?: "wide" | "switch";
  refusal?: Refusal;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <>
      <div class={`row ${props.kind ?? ""}`}>
        <label for={props.id}>{props.label}</label>
        {props.children}
        {props.help && <small id={`${props.id}-help`}>{props.help}</small>}
      </div>
      <Refused refusal={props.refusal} />
    </>
  );
}

/** What an input needs to commit each letter, and yet show just what was typed while it has the focus. */
export function useTyping(value: string, onCommit: Commit<string>) {
  const [typed, setTyped] = useState<string | undefined>(undefined);
  const { draft, commit, refusal } = useDraft(onCommit);
  const run = useRef<Run>({});
  const input = {
    value: typed ?? draft?.value ?? value,
    autocomplete: "off",
    dir: "auto" as const,
    onInput({ currentTarget }: { currentTarget: { value: string } }): void {
      setTyped(currentTarget.value);
      void commit(currentTarget.value, run.current);
    },
    onBlur(): void {
      setTyped(undefined);
      run.current = {};
    },
  };
  return { input, refusal };
}

export function Text(props: Props<string> & { placeholder?: string; rows?: number }): JSX.Element {
  const id = useId();
  const { input, refusal } = useTyping(props.value, props.onCommit);
  const shared = {
    id,
    placeholder: props.placeholder,
    "aria-describedby": props.help && `${id}-help`,
    ...input,
  };
  return (
    <Row {...props} id={id} kind="wide" refusal={refusal}>
      {props.rows ? <textarea rows={props.rows} {...shared} /> : <input type="text" {...shared} />}
    </Row>
  );
}

export type Option = [value: string, words: string];

export function Choice(props: Props<string> & { options: Option[] }): JSX.Element {
  const id = useId();
  const { draft, commit, refusal } = useDraft(props.onCommit);
  return (
    <Row {...props} id={id} refusal={refusal}>
      <select
        id={id}
        aria-describedby={props.help && `${id}-help`}
        value={draft?.value ?? props.value}
        onChange={(event) => void commit(event.currentTarget.value)}
      >
        {props.options.map(([value, words]) => (
          <option value={value}>{words}</option>
        ))}
      </select>
    </Row>
  );
}

export function Switch(props: Props<boolean>): JSX.Element {
  const id = useId();
  const { draft, commit, refusal } = useDraft(props.onCommit);
  return (
    <Row {...props} id={id} kind="switch" refusal={refusal}>
      <input
        id={id}
        type="checkbox"
        role="switch"
        aria-describedby={props.help && `${id}-help`}
        checked={draft?.value ?? props.value}
        onChange={(event) => void commit(event.currentTarget.checked)}
      />
    </Row>
  );
}

/** Any number of the options can be on. */
export function Toggles(props: Props<string[]> & { options: Option[] }): JSX.Element {
  const id = useId();
  const { draft, commit, refusal } = useDraft(props.onCommit);
  const chosen = draft?.value ?? props.value;
  function toggle(value: string): void {
    const others = chosen.filter((other) => other !== value);
    void commit(chosen.includes(value) ? others : [...others, value]);
  }
  return (
    <>
      <div class="row wide" role="group" aria-labelledby={id}>
        <span id={id}>{props.label}</span>
        <div class="chips">
          {props.options.map(([value, words]) => (
            <button aria-pressed={chosen.includes(value)} onClick={() => toggle(value)}>
              {words}
            </button>
          ))}
        </div>
        {props.help && <small>{props.help}</small>}
      </div>
      <Refused refusal={refusal} />
    </>
  );
}

/** A button that changes the board. */
export function Act(props: {
  onCommit(): Promise<Refusal | undefined>;
  isMain?: boolean;
  disabled?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  const { commit, refusal } = useDraft<void>(props.onCommit);
  return (
    <>
      <button
        class={props.isMain ? "main" : ""}
        disabled={props.disabled}
        onClick={() => void commit()}
      >
        {props.children}
      </button>
      <Refused refusal={refusal} />
    </>
  );
}
