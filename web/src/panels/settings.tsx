// The size, the players, the dice and the house rules.

import type { JSX } from "preact";
import type { Setting } from "../engine/protocol";
import { board, catalogue, edit, seconds, selected, setSeconds } from "../state/work";
import { Choice, Field, Tick } from "../ui/fields";
import { capitalised } from "../ui/parts";

/** Past this many, players are named in the board's text. */
const MOST_NAMED = 12;
const MOST_JUMPS_LISTED = 200;

/** What a field needs to show and change one setting. */
function bound(key: string) {
  return {
    value: board.value.values[key] ?? "",
    onCommit: (value: string) => edit({ change: "setting", key, value }),
  };
}

function helpFor(key: string): string | undefined {
  return catalogue.settings.find((setting) => setting.key === key)?.help;
}

export function BoardSettings(): JSX.Element {
  const jumps = board.value.jumps.slice(0, MOST_JUMPS_LISTED);
  return (
    <>
      <div class="fields">
        <Field label="Name" {...bound("name")} value={board.value.name} />
        <Field label="Squares" kind="number" {...bound("size")} />
        <Field label="Squares in a row" kind="number" {...bound("columns")} />
      </div>
      <p class="about">
        Choose a snake or ladder to change it. {jumps.length === 0 && "There are none yet."}
      </p>
      <ul class="chips">
        {jumps.map(({ kind, from, to }) => (
          <li>
            <button
              class={kind}
              aria-label={`${kind} from ${from} to ${to}`}
              onClick={() => (selected.value = from)}
            >
              {from} {kind === "snake" ? "↘" : "↗"} {to}
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}

export function TableSettings(): JSX.Element {
  const { players, map } = board.value;
  return (
    <>
      <div class="fields">
        <Field label="Players" kind="number" {...bound("players")} />
        <Field label="Seconds a turn" value={seconds.value} onCommit={setSeconds} />
        <Field label="Dice" help={helpFor("dice")} {...bound("dice")} />
        <Field
          label="Weights of the faces"
          help="One for each face, for a loaded die"
          {...bound("weights")}
        />
        <Choice
          label="Several dice give their"
          options={catalogue.combinations}
          {...bound("combine")}
        />
      </div>
      {players.slice(0, MOST_NAMED).map((player, at) => {
        const set = (key: "name" | "colour" | "at") => (value: string) =>
          edit({ change: "player", at, key, value });
        return (
          <div class="fields player" role="group" aria-label={`Seat ${at + 1}`}>
            <Field label={`Name of seat ${at + 1}`} value={player.name} onCommit={set("name")} />
            <Field
              label="Colour"
              kind="colour"
              value={map.colours[at] ?? ""}
              onCommit={set("colour")}
            />
            <Field
              label="Begins on"
              kind="number"
              placeholder="Start"
              value={String(player.at ?? "")}
              onCommit={set("at")}
            />
          </div>
        );
      })}
    </>
  );
}

function Rule({ rule: { key, help, form } }: { rule: Setting }): JSX.Element {
  const props = { label: capitalised(key.replaceAll("_", " ")), help, ...bound(key) };
  if (form.kind === "switch") return <Tick {...props} />;
  if (form.kind === "choice") return <Choice {...props} options={form.words} />;
  return <Field {...props} placeholder="none" />;
}

export function HouseRules(): JSX.Element {
  return (
    <div class="fields">
      {catalogue.settings
        .filter((setting) => setting.is_rule)
        .map((rule) => (
          <Rule rule={rule} />
        ))}
    </div>
  );
}
