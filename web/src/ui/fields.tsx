// Labelled controls. One that changes the board shows any refusal beneath itself, and goes back to what it was.

import type { ComponentChildren, JSX } from "preact";
import { useId, useState } from "preact/hooks";
import type { Refusal } from "../engine/protocol";
import { Refused } from "./parts";

type Commit = (value: string) => Promise<Refusal | undefined> | void;

interface Props {
  label: string;
  value: string;
  onCommit: Commit;
  help?: string;
}

/** What is being typed, until the library has taken or refused it. */
function useDraft({ value, onCommit }: Props) {
  const [draft, setDraft] = useState<string | undefined>(undefined);
  const [refusal, setRefusal] = useState<Refusal | undefined>(undefined);
  async function commit(text: string): Promise<void> {
    setDraft(text);
    setRefusal((await onCommit(text)) ?? undefined);
    setDraft((latest) => (latest === text ? undefined : latest));
  }
  return { text: draft ?? value, setDraft, commit, refusal };
}

function Frame(props: {
  id: string;
  label: string;
  help?: string;
  refusal?: Refusal;
  isTick?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <>
      <div class={props.isTick ? "field tick" : "field"}>
        <label for={props.id}>{props.label}</label>
        {props.children}
        {props.help && <small id={`${props.id}-help`}>{props.help}</small>}
      </div>
      <Refused refusal={props.refusal} />
    </>
  );
}

export function Field(
  props: Props & { kind?: "number" | "colour"; placeholder?: string; suggestions?: string[] },
): JSX.Element {
  const id = useId();
  const { text, setDraft, commit, refusal } = useDraft(props);
  return (
    <Frame id={id} label={props.label} help={props.help} refusal={refusal}>
      <input
        id={id}
        {...(props.kind === "colour" ? { type: "color" } : { type: "text" })}
        inputMode={props.kind === "number" ? "numeric" : "text"}
        autocomplete="off"
        spellcheck={false}
        list={props.suggestions && `${id}-list`}
        aria-describedby={props.help && `${id}-help`}
        placeholder={props.placeholder}
        value={text}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onChange={(event) => void commit(event.currentTarget.value)}
      />
      {props.suggestions && (
        <datalist id={`${id}-list`}>
          {props.suggestions.map((value) => (
            <option value={value} />
          ))}
        </datalist>
      )}
    </Frame>
  );
}

/** Each option is a value, or a value with its words. */
export function Choice(props: Props & { options: (string | [string, string])[] }): JSX.Element {
  const id = useId();
  const { text, commit, refusal } = useDraft(props);
  return (
    <Frame id={id} label={props.label} help={props.help} refusal={refusal}>
      <select
        id={id}
        aria-describedby={props.help && `${id}-help`}
        value={text}
        onChange={(event) => void commit(event.currentTarget.value)}
      >
        {props.options.map((option) => {
          const [value, words] = typeof option === "string" ? [option, option] : option;
          return <option value={value}>{words}</option>;
        })}
      </select>
    </Frame>
  );
}

/** Its value is "true" or "false". */
export function Tick(props: Props): JSX.Element {
  const id = useId();
  const { text, commit, refusal } = useDraft(props);
  return (
    <Frame id={id} label={props.label} help={props.help} refusal={refusal} isTick>
      <input
        id={id}
        type="checkbox"
        aria-describedby={props.help && `${id}-help`}
        checked={text === "true"}
        onChange={(event) => void commit(String(event.currentTarget.checked))}
      />
    </Frame>
  );
}
