// The house rules, each in the words that the library has for it.

import type { JSX } from "preact";
import type { Rule, RuleValue } from "../engine/protocol";
import { catalogue } from "../state/library";
import { board } from "../state/work";
import { Choice, Switch, Toggles } from "../ui/fields";
import type { Option } from "../ui/fields";
import { Section } from "../ui/parts";
import { Stepper } from "../ui/Stepper";
import { MOST_SQUARES, setting } from "./Build";
import { DiceFields } from "./Dice";

/** Where each rule is shown. One that is not listed here goes under the last heading. */
const GROUPS: [title: string, keys: string[]][] = [
  ["Finishing", ["overshoot", "finish", "max_turns", "goal"]],
  ["Another roll", ["again_on", "three_in_a_row"]],
  ["Starting", ["start", "enter_on", "enter_at"]],
  ["Landing", ["bump", "swap", "block"]],
];

/** With more values than this, only the lowest and the highest are offered. */
const MOST_VALUES = 24;

function rollsToOffer(key: string, chosen: string[]): Option[] {
  const { values, sides } = board.value.dice;
  const half = MOST_VALUES / 2;
  const offered = [...values.slice(0, half), ...values.slice(-half)].map(String);
  if (key === "again_on" && sides.length > 1) offered.push("doubles");
  if (key === "again_on") offered.push("ladder");
  const all = [...new Set([...offered, ...chosen])];
  return all.map((value) => [value, value === "ladder" ? "a ladder" : value]);
}

/** What the number of a rule that can be left out is of, and its value when the rule is turned on. */
function numberOf(key: string): { label: string; first: number } {
  const { size, rules } = board.value;
  if (key === "goal") return { label: "The square that wins", first: size - 1 };
  if (key === "enter_at") return { label: "That square", first: Number(rules.start) + 1 };
  return { label: "Turns each", first: 30 };
}

function NumberRule({ rule, value }: { rule: Rule; value: RuleValue }): JSX.Element {
  const { key, label } = rule;
  const stepper = { max: MOST_SQUARES, value: Number(value), onCommit: setting(key) };
  if (key === "start") {
    return <Stepper label={label} help="Square 0 is off the board." min={0} {...stepper} />;
  }
  const number = numberOf(key);
  return (
    <>
      <Switch
        label={label}
        value={value !== null}
        onCommit={(isOn, run) => setting(key)(isOn ? number.first : "none", run)}
      />
      {value !== null && (
        <div class="follows">
          <Stepper label={number.label} min={1} {...stepper} />
        </div>
      )}
    </>
  );
}

function RuleField({ rule }: { rule: Rule }): JSX.Element {
  const { key, label, form, sayings } = rule;
  const value = board.value.rules[key] ?? null;
  if (form.kind === "choice") {
    const options = form.words.map((word, index): Option => [word, sayings[index] ?? word]);
    return <Choice label={label} options={options} value={String(value)} onCommit={setting(key)} />;
  }
  if (Array.isArray(value)) {
    const chosen = value.map(String);
    return (
      <Toggles
        label={label}
        help={
          key === "enter_on" && chosen.length === 0 ? "With none chosen, any roll will do." : ""
        }
        options={rollsToOffer(key, chosen)}
        value={chosen}
        onCommit={(values, run) => setting(key)(values.join(",") || "none", run)}
      />
    );
  }
  if (form.kind === "number") return <NumberRule rule={rule} value={value} />;
  return <Switch label={label} value={value === true} onCommit={setting(key)} />;
}

/** Whether a rule would do nothing, for want of the one that it depends on. */
function isIdle({ key }: Rule): boolean {
  const { again_on, three_in_a_row, enter_on } = board.value.rules;
  if (key === "enter_at") return String(enter_on) === "";
  return key === "three_in_a_row" && String(again_on) === "" && three_in_a_row === "allow";
}

export function Rules(): JSX.Element {
  const rules = catalogue.rules.filter((rule) => !isIdle(rule));
  const grouped = GROUPS.flatMap(([, keys]) => keys);
  const others = rules.filter((rule) => !grouped.includes(rule.key));
  return (
    <>
      <DiceFields />
      {GROUPS.map(([title, keys], index) => {
        const own = keys.flatMap((key) => rules.filter((rule) => rule.key === key));
        return (
          <Section title={title}>
            {[...own, ...(index === GROUPS.length - 1 ? others : [])].map((rule) => (
              <RuleField key={rule.key} rule={rule} />
            ))}
          </Section>
        );
      })}
    </>
  );
}
