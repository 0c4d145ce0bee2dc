// The controls for what a square does, and for what comes of a question.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Board, Effect, Part, Refusal, Terms, Worded } from "../engine/protocol";
import { catalogue } from "../state/library";
import { board, docId } from "../state/work";
import type { Run } from "../state/work";
import { Choice } from "../ui/fields";
import type { Commit, Props } from "../ui/fields";
import { Stepper } from "../ui/Stepper";

export type SetPart = (part: Part, run?: Run) => Promise<Refusal | undefined> | void;

/** What a control needs to set one part. */
export function setter<Value extends Part["value"]>(set: SetPart, key: Part["key"]): Commit<Value> {
  return (value, run) => set({ key, value } as Part, run);
}

export interface Asking extends Worded {
  at: number;
  on: "square" | "snake" | "ladder";
  terms: Terms;
}

/** A board's questions, from the start to the goal. */
export function questionsOf({ jumps, special }: Board): Asking[] {
  const all = [
    ...jumps.map((jump) => ({ ...jump, at: jump.from, on: jump.kind })),
    ...special.map((square) => ({ ...square, on: "square" as const })),
  ];
  const asking = all.flatMap((it) => (it.terms ? [{ ...it, terms: it.terms }] : []));
  return asking.toSorted((a, b) => a.at - b.at);
}

function commonest<Value>(values: Value[]): Value | undefined {
  const counts = new Map<string, number>();
  const texts = values.map((value) => JSON.stringify(value));
  for (const text of texts) counts.set(text, (counts.get(text) ?? 0) + 1);
  const most = Math.max(...counts.values());
  return values[texts.findIndex((text) => counts.get(text) === most)];
}

/** What the user has chosen for questions, which serves until the board has some to hold it. */
export const chosenTerms = signal<Partial<Terms>>({});
docId.subscribe(() => (chosenTerms.value = {}));

/** The terms that most of the board's questions have, which a new one gets too. */
export function usualTerms(): Terms {
  const all = questionsOf(board.value);
  const usual = <Key extends keyof Terms>(key: Key, among: Asking[]): Terms[Key] =>
    commonest(among.map(({ terms }) => terms[key])) ??
    chosenTerms.value[key] ??
    catalogue.terms[key];
  const onSquares = all.filter(({ on }) => on === "square");
  const onLadders = all.filter(({ on }) => on === "ladder");
  return {
    right: usual("right", onSquares),
    wrong: usual("wrong", onSquares),
    wrong_at_ladder: usual("wrong_at_ladder", onLadders),
    percent: usual("percent", all),
    seconds: usual("seconds", all),
  };
}

/** Each effect in words, and for one with an amount, what that is of and its usual value. */
const EFFECTS: Record<Effect["kind"], { words: string; unit?: string; amount?: number }> = {
  stay: { words: "Nothing happens" },
  again: { words: "Roll again" },
  forward: { words: "Go forward", unit: "Squares forward", amount: 2 },
  back: { words: "Go back", unit: "Squares back", amount: 2 },
  undo: { words: "Go back to where you were" },
  miss: { words: "Miss a turn", unit: "Turns to miss", amount: 1 },
};

export function EffectChoice(props: Props<Effect> & { kinds: Effect["kind"][] }): JSX.Element {
  const { kind, amount } = props.value;
  const { unit } = EFFECTS[kind];
  const choose: Commit<string> = (word, run) => {
    const chosen = word as Effect["kind"];
    return props.onCommit({ kind: chosen, amount: EFFECTS[chosen].amount }, run);
  };
  return (
    <>
      <Choice
        label={props.label}
        help={props.help}
        options={[...new Set([...props.kinds, kind])].map((it) => [it, EFFECTS[it].words])}
        value={kind}
        onCommit={choose}
      />
      {unit && (
        <div class="follows">
          <Stepper
            label={unit}
            min={1}
            max={100}
            value={amount ?? 1}
            onCommit={(next, run) => props.onCommit({ kind, amount: next }, run)}
          />
        </div>
      )}
    </>
  );
}

export function SecondsStepper(props: { seconds: number; set: SetPart }): JSX.Element {
  return (
    <Stepper
      label="Extra seconds spent on it"
      min={0}
      max={3600}
      step={5}
      hasDecimals
      value={props.seconds}
      onCommit={setter(props.set, "seconds")}
    />
  );
}

export function TermsFields(props: {
  terms: Terms;
  on: Asking["on"][];
  set: SetPart;
}): JSX.Element {
  const { terms, on, set } = props;
  return (
    <>
      {on.includes("square") && (
        <>
          <EffectChoice
            label="If you are right"
            kinds={["forward", "again", "stay"]}
            value={terms.right}
            onCommit={setter(set, "effect")}
          />
          <EffectChoice
            label="If you are wrong"
            kinds={["back", "undo", "miss", "stay"]}
            value={terms.wrong}
            onCommit={setter(set, "wrong")}
          />
        </>
      )}
      {on.includes("ladder") && (
        <EffectChoice
          label="If you are wrong at a ladder"
          help="You climb only if you are right."
          kinds={["stay", "back", "undo", "miss"]}
          value={terms.wrong_at_ladder}
          onCommit={setter(set, "wrong_at_ladder")}
        />
      )}
      <Stepper
        label="Chance of a right answer, in %"
        help="Your guess. It is used only to work out how long a game takes."
        min={1}
        max={99}
        step={5}
        hasDecimals
        value={terms.percent}
        onCommit={setter(set, "percent")}
      />
      <SecondsStepper seconds={terms.seconds} set={set} />
    </>
  );
}
