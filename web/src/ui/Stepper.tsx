// A number, which can be typed or stepped.

import type { JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { refusal } from "../engine/protocol";
import type { Refusal } from "../engine/protocol";
import { beingTyped } from "../state/queue";
import type { Run } from "../state/work";
import { Row, useDraft } from "./fields";
import type { Props } from "./fields";

/** A number is committed after a pause, since its first digits are another number. */
const PAUSE_MS = 700;

export interface StepperProps extends Props<number> {
  min: number;
  max: number;
  step?: number;
  hasDecimals?: boolean;
}

function read(text: string, { min, max, hasDecimals }: StepperProps): number | undefined {
  const digits = text.normalize("NFKC").replace(/[\s%]/g, "");
  const number = Number(hasDecimals ? digits.replace(",", ".") : digits.replaceAll(",", ""));
  const form = hasDecimals ? /^\d*[.,]?\d+$/ : /^\d+(,\d{3})*$/;
  return form.test(digits) && number >= min && number <= max ? number : undefined;
}

/** The control alone, to be placed in a row or a sentence, and why it was last refused. */
export function useStepper(props: StepperProps, id?: string): [JSX.Element, Refusal | undefined] {
  const { label, min, max, step = 1 } = props;
  const { draft, commit, refusal: refused, setRefusal } = useDraft(props.onCommit);
  const [typed, setTyped] = useState<string | undefined>(undefined);
  const waiting = useRef<(() => void) | undefined>(undefined);
  const run = useRef<Run>({});
  const value = draft?.value ?? props.value;

  // An undo, or another tab, may change the number while what was typed is still shown.
  useLayoutEffect(() => {
    const isWaiting = waiting.current !== undefined && beingTyped.has(waiting.current);
    if (typed && !isWaiting && read(typed, props) !== props.value) setTyped(undefined);
  }, [props.value]);

  function commitText(text: string): void {
    const number = read(text, props);
    if (number !== undefined) return void commit(number, run.current);
    if (text.trim() === "") return;
    const kind = props.hasDecimals ? "number" : "whole number";
    const range = `${min.toLocaleString("en")} to ${max.toLocaleString("en")}`;
    setRefusal(refusal(`“${text}” will not do here`, `type a ${kind} from ${range}, in digits`));
  }

  function stopWaiting(): boolean {
    return waiting.current !== undefined && beingTyped.delete(waiting.current);
  }

  function onInput(text: string): void {
    setTyped(text);
    stopWaiting();
    const commitNow = (): void => commitText(text);
    waiting.current = commitNow;
    beingTyped.add(commitNow);
    setTimeout(() => beingTyped.delete(commitNow) && commitNow(), PAUSE_MS);
  }

  function endTyping(): void {
    if (stopWaiting()) waiting.current?.();
    setTyped(undefined);
    run.current = {};
  }

  /** To the next multiple of the step. */
  function move(direction: 1 | -1): void {
    const from = (typed && read(typed, props)) || value;
    const steps = direction > 0 ? Math.floor(from / step) : Math.ceil(from / step);
    stopWaiting();
    setTyped(undefined);
    void commit(Math.min(max, Math.max(min, (steps + direction) * step)));
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Enter") endTyping();
    else if (event.key === "ArrowUp") move(1);
    else if (event.key === "ArrowDown") move(-1);
    else return;
    event.preventDefault();
  }

  // The arrow keys do what the buttons do, so those are not stops for the Tab key.
  const control = (
    <span class="stepper">
      <button
        tabindex={-1}
        aria-label={`Less: ${label}`}
        disabled={value <= min}
        onClick={() => move(-1)}
      >
        −
      </button>
      <input
        id={id}
        type="text"
        role="spinbutton"
        inputMode={props.hasDecimals ? "decimal" : "numeric"}
        autocomplete="off"
        aria-label={label}
        aria-valuenow={value}
        aria-describedby={props.help && `${id}-help`}
        value={typed ?? String(value)}
        onFocus={(event) => event.currentTarget.select()}
        onInput={(event) => onInput(event.currentTarget.value)}
        onBlur={endTyping}
        onKeyDown={onKeyDown}
      />
      <button
        tabindex={-1}
        aria-label={`More: ${label}`}
        disabled={value >= max}
        onClick={() => move(1)}
      >
        +
      </button>
    </span>
  );
  return [control, refused];
}

export function Stepper(props: StepperProps): JSX.Element {
  const id = useId();
  const [control, refused] = useStepper(props, id);
  return (
    <Row {...props} id={id} refusal={refused}>
      {control}
    </Row>
  );
}
