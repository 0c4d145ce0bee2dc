// The details of one square, and of any jump that starts or ends there.

import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { Jump, Part, Refusal, Special, Worded } from "../engine/protocol";
import { selected } from "../state/view";
import { board, edit } from "../state/work";
import type { Run } from "../state/work";
import { EffectChoice, SecondsStepper, TermsFields, setter, usualTerms } from "../tabs/terms";
import type { SetPart } from "../tabs/terms";
import { Switch, Text } from "../ui/fields";
import { capitalised } from "../ui/parts";
import { Stepper } from "../ui/Stepper";

/** The second tap of a double tap may come down on whatever the first one brought up. */
const DOUBLE_TAP_MS = 500;
const MOST_JUMPS_SHOWN = 6;

/** What had the focus when the details were opened. */
let opener: Element | null = null;
selected.subscribe((now) => {
  if (now && !document.activeElement?.closest(".inspector")) opener = document.activeElement;
});

export function focusInspector(selector = "input, select"): void {
  requestAnimationFrame(() => {
    document.querySelector(".inspector")?.querySelector<HTMLElement>(selector)?.focus();
  });
}

/** Opens a square's details from a list, which they then cover. */
export function inspect(square: number): void {
  selected.value = { square };
  focusInspector("header button");
}

export function closeInspector(): void {
  if (!selected.peek()) return;
  selected.value = undefined;
  requestAnimationFrame(() => {
    const hasPlace = opener?.isConnected && opener !== document.body;
    const next = hasPlace ? opener : document.querySelector(".board > svg");
    (next as HTMLElement | null)?.focus({ preventScroll: true });
  });
}

function Words(props: { of?: Worded; label: string; set: SetPart }): JSX.Element {
  const { of, set } = props;
  return (
    <>
      <Text
        label={of?.terms ? "Question" : props.label}
        rows={of?.terms ? 3 : undefined}
        value={of?.label ?? ""}
        onCommit={setter(set, "label")}
      />
      {(of?.terms || of?.answer) && (
        <Text label="Answer" value={of.answer ?? ""} onCommit={setter(set, "answer")} />
      )}
    </>
  );
}

function Asks({ of, label, set }: { of?: Worded; label: string; set: SetPart }): JSX.Element {
  return (
    <Switch
      label={label}
      value={!!of?.terms}
      onCommit={(asks) => set({ key: "asks", value: asks ? usualTerms() : null })}
    />
  );
}

function JumpFields({ jump }: { jump: Jump }): JSX.Element {
  const { kind, from, to } = jump;
  const set = (part: Part, run?: Run) => edit({ change: "jump", at: from, part }, run);
  const isLadder = kind === "ladder";
  const range = { min: 0, max: board.value.size };

  async function move(ends: Partial<Jump>, run: Run): Promise<Refusal | undefined> {
    const before = selected.peek();
    const refusal = await edit({ change: "move_jump", at: from, from, to, ...ends }, run);
    // The details follow the jump, unless the user has gone on to another square.
    if (!refusal && selected.peek() === before) selected.value = { square: ends.from ?? from };
    return refusal;
  }

  async function remove(): Promise<void> {
    await edit({ change: "remove_jump", at: from });
    closeInspector();
  }

  return (
    <fieldset>
      <legend class={kind}>
        {capitalised(kind)} from {from} to {to}
      </legend>
      <Stepper
        label={isLadder ? "Its foot is on" : "Its head is on"}
        {...range}
        value={from}
        onCommit={(square, run) => move({ from: square }, run)}
      />
      <Stepper
        label={isLadder ? "Its top is on" : "Its tail is on"}
        {...range}
        value={to}
        onCommit={(square, run) => move({ to: square }, run)}
      />
      <Asks
        of={jump}
        label={isLadder ? "Climb if you answer correctly" : "Escape if you answer correctly"}
        set={set}
      />
      <Words of={jump} label="Words at its start" set={set} />
      {jump.terms && <TermsFields terms={jump.terms} on={[kind]} set={set} />}
      {!jump.terms && jump.seconds > 0 && <SecondsStepper seconds={jump.seconds} set={set} />}
      <Text
        label="Words at its end"
        value={jump.to_label ?? ""}
        onCommit={setter(set, "to_label")}
      />
      {isLadder && !jump.terms && (
        <Switch
          label="You don't have to climb"
          value={jump.optional}
          onCommit={setter(set, "optional")}
        />
      )}
      <button onClick={() => void remove()}>Remove this {kind}</button>
    </fieldset>
  );
}

function SquareFields({ at, special }: { at: number; special?: Special }): JSX.Element {
  const set = (part: Part, run?: Run) => edit({ change: "square", at, part }, run);
  return (
    <fieldset>
      <legend>The square itself</legend>
      <Asks of={special} label="It asks a question" set={set} />
      <Words of={special} label="Words on the square" set={set} />
      {special?.terms ? (
        <TermsFields terms={special.terms} on={["square"]} set={set} />
      ) : (
        <>
          <EffectChoice
            label="If you land here"
            kinds={["stay", "miss", "again", "forward", "back", "undo"]}
            value={special?.effect ?? { kind: "stay" }}
            onCommit={setter(set, "effect")}
          />
          {special && <SecondsStepper seconds={special.seconds} set={set} />}
        </>
      )}
    </fieldset>
  );
}

/** On a phone the details cover the foot of the screen, and may have come up over their own square. */
function uncoverSquare(): void {
  const square = document.querySelector(".board .selected")?.getBoundingClientRect();
  const details = document.querySelector(".inspector")?.getBoundingClientRect();
  if (!square || !details || square.right < details.left || square.bottom < details.top) return;
  scrollBy({ top: square.bottom - details.top + square.height / 2, behavior: "smooth" });
}

export function Inspector(props: { square: number; jump?: number }): JSX.Element {
  const { square } = props;
  const opened = useMemo(() => performance.now(), []);
  useEffect(() => {
    const timer = setTimeout(uncoverSquare, DOUBLE_TAP_MS);
    return () => clearTimeout(timer);
  }, []);

  function ignoreSecondTap(event: MouseEvent): void {
    const isByFinger = matchMedia("(pointer: coarse)").matches;
    if (!isByFinger || performance.now() - opened > DOUBLE_TAP_MS) return;
    event.preventDefault();
    event.stopPropagation();
  }

  const { jumps, special, size } = board.value;
  const starting = jumps.filter((jump) => jump.from === square);
  const others = jumps.filter((jump) => jump.to === square || jump.from === props.jump);
  const own = special.find((it) => it.at === square);
  // A token that takes a jump does not stop on its start, so there is little to set on that square.
  const isOfUse = own ? !own.is_of_ladder : starting.length === 0 && square > 0 && square <= size;

  return (
    <section
      class="inspector pane"
      aria-label={`Square ${square}`}
      onClickCapture={ignoreSecondTap}
    >
      <header>
        <h2>Square {square}</h2>
        <button onClick={closeInspector}>Done</button>
      </header>
      {[...starting, ...others].slice(0, MOST_JUMPS_SHOWN).map((jump) => (
        <JumpFields jump={jump} />
      ))}
      {isOfUse && <SquareFields key={square} at={square} special={own} />}
    </section>
  );
}
