import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Engine } from "../engine/engine";
import { seedOf } from "../engine/protocol";
import type { Board, Edit, Refusal } from "../engine/protocol";
import { addBoard } from "../state/boards";
import { builtIn, catalogue } from "../state/library";
import { inTurn } from "../state/queue";
import { freeName } from "../state/shelf";
import { dialog, showTab } from "../state/view";
import { Dialog } from "../ui/Dialog";
import { Text } from "../ui/fields";
import { Refused, count } from "../ui/parts";
import { Stepper } from "../ui/Stepper";
import { Thumbnail, useBoard } from "../ui/Thumbnail";

const MOST_IN_A_LINE = 100;

interface Plan {
  name: string;
  rows: number;
  columns: number;
  snakes: number;
  ladders: number;
}

async function begin(made: Board, has_work: boolean): Promise<void> {
  await addBoard(made, { has_work });
  dialog.value = undefined;
  showTab("Build");
}

async function make(plan: Plan, engine: Engine): Promise<Refusal | undefined> {
  const { name, rows, columns, snakes, ladders } = plan;
  const settings = { size: rows * columns, columns, players: 4, seconds_per_turn: 10 };
  const edits = Object.entries(settings).map(([key, value]): Edit => ({
    change: "setting",
    key,
    value: String(value),
  }));
  edits.push({ change: "name", name: freeName(name.trim() || "New board") });
  const empty = await engine.ask("edit", { toml: builtIn("empty"), edits });
  let made = empty.reply;
  if (made && snakes + ladders > 0) {
    const brief = { snakes, ladders, own_jumps: "keep", wishes: [] };
    const placed = await engine.ask("design", { toml: made.toml, ...seedOf(""), ...brief });
    if (placed.refusal) return placed.refusal;
    made = placed.reply?.board;
  }
  if (made) await begin(made, name.trim() !== "");
  return empty.refusal;
}

function Example({ name, text }: { name: string; text: string }): JSX.Element {
  const board = useBoard(text);
  return (
    <li>
      <button class="card" disabled={!board} onClick={() => board && void begin(board, false)}>
        <Thumbnail board={board} />
        <b>{name}</b>
        <small>{board && count(board.size, "square")}</small>
      </button>
    </li>
  );
}

export function NewBoard(): JSX.Element {
  const engine = useMemo(() => new Engine(), []);
  useEffect(() => () => engine.stop(), [engine]);
  const planned = useSignal<Plan>({ name: "", rows: 6, columns: 6, snakes: 3, ladders: 3 });
  const plan = planned.value;
  const [status, setStatus] = useState<{ refusal?: Refusal; isBusy?: boolean }>({});

  function revise(changes: Partial<Plan>): void {
    planned.value = { ...planned.peek(), ...changes };
    setStatus({});
  }

  async function onMake(): Promise<void> {
    await inTurn(() => setStatus({ isBusy: true }));
    setStatus({ refusal: await make(planned.peek(), engine) });
  }

  const stepper = (label: string, key: keyof Omit<Plan, "name">, min: number): JSX.Element => (
    <Stepper
      label={label}
      min={min}
      max={MOST_IN_A_LINE}
      value={plan[key]}
      onCommit={(value) => revise({ [key]: value })}
    />
  );

  return (
    <Dialog title="New board" isWide>
      <div class="plan">
        <Text
          label="Name"
          placeholder="Class 2 Ash"
          value={plan.name}
          onCommit={(name) => revise({ name })}
        />
        <div class="pair">
          {stepper("Rows", "rows", 1)}
          {stepper("Squares in a row", "columns", 2)}
          {stepper("Snakes", "snakes", 0)}
          {stepper("Ladders", "ladders", 0)}
        </div>
        <Refused refusal={status.refusal} />
        <p class="buttons">
          <button class="main" disabled={status.isBusy} onClick={() => void onMake()}>
            Make a board of {count(plan.rows * plan.columns, "square")}
          </button>
          {status.isBusy && <progress aria-label="Placing the snakes and ladders" />}
        </p>
      </div>
      <h3>Or start from an example</h3>
      <ul class="cards">
        {catalogue.boards.map((example) => (
          <Example {...example} />
        ))}
      </ul>
    </Dialog>
  );
}
