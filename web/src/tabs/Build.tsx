// The board's size, what is on it, and who plays.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { inspect } from "../board/Inspector";
import type { Edit, Player, Refusal } from "../engine/protocol";
import { board, edit } from "../state/work";
import type { Run } from "../state/work";
import { Switch, useDraft, useTyping } from "../ui/fields";
import type { Commit } from "../ui/fields";
import { More, Section } from "../ui/parts";
import { Stepper } from "../ui/Stepper";

export const MOST_SQUARES = 10_000;
/** Past this many, players are named in the board's text. */
const MOST_NAMED = 40;
const MOST_JUMPS_LISTED = 200;

/** What a control needs to change one of the library's settings. */
export function setting<Value>(key: string): Commit<Value> {
  return (value, run) => edit({ change: "setting", key, value: String(value) }, run);
}

function Size(): JSX.Element {
  const { size, columns } = board.value;
  const [keepsSize, setKeepsSize] = useState(false);
  const rows = Math.ceil(size / columns);

  function setColumns(next: number, run: Run): Promise<Refusal | undefined> {
    const edits: Edit[] = [{ change: "setting", key: "columns", value: String(next) }];
    if (!keepsSize) edits.push({ change: "setting", key: "size", value: String(rows * next) });
    return edit(edits, run);
  }

  return (
    <Section title="Size">
      <Stepper
        label="Rows"
        min={1}
        max={Math.floor(MOST_SQUARES / columns)}
        value={rows}
        onCommit={(next, run) => setting("size")(next * columns, run)}
      />
      <Stepper
        label="Squares in a row"
        min={1}
        max={keepsSize ? size : Math.floor(MOST_SQUARES / rows)}
        value={columns}
        onCommit={setColumns}
      />
      <Stepper
        label="Squares in all"
        min={1}
        max={MOST_SQUARES}
        value={size}
        onCommit={setting("size")}
      />
      <Switch
        label="Keep that number when a row changes length"
        value={keepsSize}
        onCommit={setKeepsSize}
      />
    </Section>
  );
}

function Jumps(): JSX.Element {
  const jumps = board.value.jumps.slice(0, MOST_JUMPS_LISTED);
  return (
    <Section title="Snakes and ladders">
      {jumps.length === 0 && (
        <p class="about">There are none yet. Add them on the board, or let Improve place some.</p>
      )}
      <div class="chips">
        {jumps.map(({ kind, from, to }) => (
          <button
            key={from}
            class={kind}
            aria-label={`${kind} from ${from} to ${to}`}
            onClick={() => inspect(from)}
          >
            {from} {kind === "snake" ? "↓" : "↑"} {to}
          </button>
        ))}
      </div>
    </Section>
  );
}

function changePlayer(seat: number, player: Partial<Player>, run: Run) {
  return edit({ change: "player", seat, player }, run);
}

function Seat({ seat, player }: { seat: number; player: Player }): JSX.Element {
  const { input } = useTyping(player.name, (name, run) => changePlayer(seat, { name }, run));
  const colour = useDraft<string>((chosen, run) => changePlayer(seat, { colour: chosen }, run));
  return (
    <div class="seat">
      <input
        type="color"
        aria-label={`Colour of player ${seat + 1}`}
        value={colour.draft?.value ?? board.value.map.colours[seat]}
        onChange={(event) => void colour.commit(event.currentTarget.value)}
      />
      <input type="text" aria-label={`Name of player ${seat + 1}`} {...input} />
    </div>
  );
}

function Players(): JSX.Element {
  const { seconds, size, rules } = board.value;
  const players = board.value.players.slice(0, MOST_NAMED);
  return (
    <Section title="Players">
      <Stepper
        label="Seconds a turn"
        help="How long your players take to roll and move."
        min={0.1}
        max={3600}
        hasDecimals
        value={seconds}
        onCommit={setting("seconds_per_turn")}
      />
      <div class="seats">
        {players.map((player, seat) => (
          <Seat key={seat} seat={seat} player={player} />
        ))}
      </div>
      <More title="Head starts">
        {players.map((player, seat) => (
          <Stepper
            key={seat}
            label={`${player.name} begins on square`}
            min={0}
            max={size}
            value={player.at ?? Number(rules.start)}
            onCommit={(at, run) => changePlayer(seat, { at }, run)}
          />
        ))}
      </More>
    </Section>
  );
}

export function Build(): JSX.Element {
  return (
    <>
      <Size />
      <Players />
      <Jumps />
    </>
  );
}
