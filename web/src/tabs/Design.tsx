// Having the snakes and ladders placed so that a game takes as long as is wanted.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { Job } from "../engine/hooks";
import { seedOf } from "../engine/protocol";
import type { Brief, Refusal, Wish } from "../engine/protocol";
import { editKeepingVersion } from "../state/boards";
import { catalogue } from "../state/library";
import { inTurn } from "../state/queue";
import { board, doc, docId, setOwn } from "../state/work";
import type { Run } from "../state/work";
import { Act, Choice } from "../ui/fields";
import type { Option } from "../ui/fields";
import { Refused, Section } from "../ui/parts";
import { AllFigures, Finding, Working } from "../ui/reports";
import { Stepper } from "../ui/Stepper";
import { Thumbnail } from "../ui/Thumbnail";

const SIDES: Option[] = [
  ["at_least", "At least"],
  ["at_most", "At most"],
];

/** The wishes whose limit is a share of games. */
const SHARES = ["seat_gap", "halfway_wins"];

const OWN_JUMPS: Option[] = [
  ["move", "Move them about"],
  ["keep", "Leave them, and add more"],
  ["replace", "Throw them away for new ones"],
];

const USUAL = { own_jumps: "move", snakes: 3, ladders: 3, wishes: [] };

// These outlast the tab, so that a search goes on while the user looks at another.
const job = new Job("design");
const brief = signal<Brief>(USUAL);
docId.subscribe(() => {
  job.clear();
  brief.value = USUAL;
});

function revise(changes: Partial<Brief>): void {
  brief.value = { ...brief.peek(), ...changes };
  // What was found was for other wishes.
  job.clear();
}

async function search(): Promise<void> {
  const { toml, jumps } = await inTurn(() => board.peek());
  const own_jumps = jumps.length > 0 ? brief.peek().own_jumps : "keep";
  const { minutes } = doc.peek();
  await job.start({ toml, ...seedOf(""), ...brief.peek(), own_jumps, minutes });
}

function setMinutes(minutes: number, run: Run): void {
  setOwn({ minutes }, run);
  job.clear();
}

function WishFields({ wish, index }: { wish: Wish; index: number }): JSX.Element {
  const { wishes } = brief.value;
  const isShare = SHARES.includes(wish.name);
  function change(changes: Partial<Wish>): void {
    const changed = { ...wish, ...changes };
    const unit = SHARES.includes(changed.name) ? "%" : "";
    changed.limit = parseFloat(changed.limit) + unit;
    revise({ wishes: wishes.with(index, changed) });
  }
  return (
    <fieldset>
      <legend>Also</legend>
      <Choice
        label="About the"
        options={catalogue.quantities.map(({ name, meaning }) => [name, meaning])}
        value={wish.name}
        onCommit={(name) => change({ name })}
      />
      <Choice
        label="It should be"
        options={SIDES}
        value={wish.side}
        onCommit={(side) => change({ side })}
      />
      <Stepper
        label={isShare ? "Games out of 100" : "This many"}
        min={0}
        max={isShare ? 100 : 10_000}
        hasDecimals
        value={parseFloat(wish.limit)}
        onCommit={(limit) => change({ limit: String(limit) })}
      />
      <button onClick={() => revise({ wishes: wishes.toSpliced(index, 1) })}>
        Do without this
      </button>
    </fieldset>
  );
}

function Found(): JSX.Element | null {
  const { reply: found, about, isBusy } = job.status.value;
  if (!found || !about) return null;
  const isInUse = board.value.toml === found.board.toml;
  const isCurrent = isInUse || board.value.toml === about.toml;
  const use = (): Promise<Refusal | undefined> =>
    editKeepingVersion({ change: "layout", toml: found.board.toml }, "it was given a new layout");
  return (
    <>
      {isCurrent ? (
        <Finding sentences={[...found.view.answer, found.advice ?? ""]} />
      ) : (
        <p class="warning">
          You have changed the board since this was found, so it may no longer do what you asked.
        </p>
      )}
      <div class="baseline">
        <Thumbnail board={found.board} />
        <div>
          <Act isMain disabled={isBusy || isInUse} onCommit={use}>
            Use these snakes and ladders
          </Act>
        </div>
      </div>
      {isCurrent && <AllFigures view={found.view} />}
    </>
  );
}

export function Design(): JSX.Element {
  const { own_jumps, snakes, ladders, wishes } = brief.value;
  const { refusal, isBusy, about } = job.status.value;
  const hasJumps = board.value.jumps.length > 0;
  const newWish = { name: "lead_changes", side: "at_least", limit: "3" };
  return (
    <Section title="Make it fit your lesson">
      <Stepper
        label="Minutes that a game should take"
        help="Only the snakes and ladders are changed. The search takes up to a minute."
        min={1}
        max={600}
        hasDecimals
        value={doc.value.minutes}
        onCommit={setMinutes}
      />
      {hasJumps && (
        <Choice
          label="Your own snakes and ladders"
          options={OWN_JUMPS}
          value={own_jumps}
          onCommit={(chosen) => revise({ own_jumps: chosen })}
        />
      )}
      {!(hasJumps && own_jumps === "move") &&
        (["snakes", "ladders"] as const).map((kind) => (
          <Stepper
            label={`New ${kind}`}
            min={0}
            max={200}
            value={{ snakes, ladders }[kind]}
            onCommit={(value) => revise({ [kind]: value })}
          />
        ))}
      {wishes.map((wish, index) => (
        <WishFields wish={wish} index={index} />
      ))}
      <p class="buttons">
        <button class="main" aria-disabled={isBusy} onClick={() => void search()}>
          Find a board
        </button>
        <button onClick={() => revise({ wishes: [...wishes, newWish] })}>Ask for more</button>
      </p>
      {isBusy && <Working onStop={() => job.stop()} />}
      {about?.toml === board.value.toml && <Refused refusal={refusal} />}
      <Found />
    </Section>
  );
}
