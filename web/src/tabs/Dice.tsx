import type { JSX } from "preact";
import type { DicePart } from "../engine/protocol";
import { board, edit } from "../state/work";
import { Choice } from "../ui/fields";
import type { Commit, Option } from "../ui/fields";
import { More, Section } from "../ui/parts";
import { Stepper } from "../ui/Stepper";
import { setting } from "./Build";

const MOST_DICE = 20;
const MOST_SIDES = 1000;
const MOST_FACES_SHOWN = 30;

const COMBINATIONS: Option[] = [
  ["sum", "Add them up"],
  ["max", "Take the highest"],
  ["min", "Take the lowest"],
  ["choose", "Pick one"],
];

function change(key: DicePart["key"], at?: number): Commit<number> {
  return (value, run) => edit({ change: "dice", part: { key, at, value } }, run);
}

function Faces(): JSX.Element {
  const { faces, weights } = board.value.dice;
  return (
    <More title="Other numbers on the faces, or a loaded die">
      {faces.slice(0, MOST_FACES_SHOWN).map((face, at) => (
        <div class="pair" key={at}>
          <Stepper
            label={`Face ${at + 1} shows`}
            min={0}
            max={10_000}
            value={face}
            onCommit={change("face", at)}
          />
          <Stepper
            label={`Weight of face ${at + 1}`}
            min={0}
            max={1_000_000}
            value={weights[at] ?? 1}
            onCommit={change("weight", at)}
          />
        </div>
      ))}
      <p class="about">A face of weight 2 comes up twice as often as one of weight 1.</p>
    </More>
  );
}

function UnlikeDice(): JSX.Element {
  return (
    <More title="Dice with different numbers of sides">
      {board.value.dice.sides.map((sides, at) => (
        <Stepper
          key={at}
          label={`Sides of die ${at + 1}`}
          min={1}
          max={MOST_SIDES}
          value={sides}
          onCommit={change("die", at)}
        />
      ))}
    </More>
  );
}

export function DiceFields(): JSX.Element {
  const { sides, faces, weights, combine } = board.value.dice;
  const areAlike = sides.every((own) => own === sides[0]);
  const areFair = faces.every((face, at) => face === at + 1 && weights[at] === 1);
  return (
    <Section title="Dice">
      <Stepper
        label="Number of dice"
        min={1}
        max={MOST_DICE}
        value={sides.length}
        onCommit={change("count")}
      />
      {areAlike && (
        <Stepper
          label="Sides"
          min={1}
          max={MOST_SIDES}
          value={faces.length}
          onCommit={change("sides")}
        />
      )}
      {sides.length > 1 && (
        <Choice
          label="Throw the dice, and"
          help={combine === "choose" ? "The figures assume that everyone picks the best." : ""}
          options={COMBINATIONS}
          value={combine}
          onCommit={setting("combine")}
        />
      )}
      {sides.length > 1 && areFair && <UnlikeDice />}
      {areAlike && <Faces />}
    </Section>
  );
}
