import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useJob } from "../engine/hooks";
import { seedOf } from "../engine/protocol";
import type { Wish } from "../engine/protocol";
import { board, catalogue, replace, subject } from "../state/work";
import { Choice, Field, Tick } from "../ui/fields";
import { Refused, Report } from "../ui/parts";

const SIDES: [string, string][] = [
  ["at_least", "at least"],
  ["at_most", "at most"],
];

function WishFields({ wish, onChange }: { wish: Wish; onChange(wish?: Wish): void }): JSX.Element {
  return (
    <div class="fields wish">
      <Choice
        label="Figure"
        options={catalogue.quantities.map(({ name, meaning }) => [name, meaning])}
        value={wish.name}
        onCommit={(name) => onChange({ ...wish, name })}
      />
      <Choice
        label="Must be"
        options={SIDES}
        value={wish.side}
        onCommit={(side) => onChange({ ...wish, side })}
      />
      <Field label="Limit" value={wish.limit} onCommit={(limit) => onChange({ ...wish, limit })} />
      <button onClick={() => onChange()}>Remove</button>
    </div>
  );
}

export function Design(): JSX.Element {
  const job = useJob("design");
  const [length, setLength] = useState("5m");
  const [snakes, setSnakes] = useState("6");
  const [ladders, setLadders] = useState("6");
  const [keeps, setKeeps] = useState("false");
  const [bounds, setBounds] = useState<Wish[]>([]);
  const { reply: found, refusal, isBusy } = job.status.value;

  function search(): void {
    void job.start({
      ...subject.value,
      ...seedOf(""),
      keeps_jumps: keeps === "true",
      snakes,
      ladders,
      length,
      bounds,
    });
  }

  function changeWish(index: number, wish?: Wish): void {
    setBounds(wish ? bounds.with(index, wish) : bounds.toSpliced(index, 1));
  }

  return (
    <>
      <p class="about">
        The designer keeps your size, players, dice and rules, and searches for up to a minute.
      </p>
      <div class="fields narrow">
        <Field label="Length" help="15m, or turns" value={length} onCommit={setLength} />
        {keeps === "false" && (
          <>
            <Field label="Snakes" kind="number" value={snakes} onCommit={setSnakes} />
            <Field label="Ladders" kind="number" value={ladders} onCommit={setLadders} />
          </>
        )}
      </div>
      <Tick label="Let my jumps move, in place of new ones" value={keeps} onCommit={setKeeps} />
      {bounds.map((wish, index) => (
        <WishFields wish={wish} onChange={(changed) => changeWish(index, changed)} />
      ))}
      <p class="buttons">
        <button class="main" onClick={() => (isBusy ? job.stop() : search())}>
          {isBusy ? "Stop" : "Find a board"}
        </button>
        <button
          onClick={() =>
            setBounds([...bounds, { name: "lead_changes", side: "at_least", limit: "3" }])
          }
        >
          Add a wish
        </button>
        {isBusy && <progress aria-label="Searching" />}
      </p>
      <Refused refusal={refusal} />
      {found && (
        <>
          <Report view={found.view} charts={[]} />
          <svg
            class="found"
            role="img"
            aria-label={found.board.about}
            viewBox={`0 0 ${found.board.map.width} ${found.board.map.height}`}
            dangerouslySetInnerHTML={{ __html: found.board.map.body }}
          />
          <p class="buttons">
            <button
              class="main"
              disabled={isBusy || found.board.toml === board.value.toml}
              onClick={() => void replace(found.board)}
            >
              Use this board
            </button>
          </p>
        </>
      )}
    </>
  );
}
