// Having the snakes and ladders placed so that a game takes as long as is wanted.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { Job } from "../engine/hooks";
import { seedOf } from "../engine/protocol";
import type { Brief, Refusal, Wish } from "../engine/protocol";
import { catalogue } from "../state/library";
import { inTurn } from "../state/queue";
import { board, docId, edit } from "../state/work";
import { Act, Choice, Switch } from "../ui/fields";
import type { Option } from "../ui/fields";
import { Refused, Section, capitalised } from "../ui/parts";
import { AllFigures, Finding, Working } from "../ui/reports";
import { Stepper } from "../ui/Stepper";
import { Thumbnail } from "../ui/Thumbnail";

const SIDES: Option[] = [
  ["at_least", "At least"],
  ["at_most", "At most"],
];

/** The wishes whose limit is a share of games. */
const SHARES = ["seat_gap", "halfway_wins"];

const USUAL = { minutes: 10, keeps_jumps: true, snakes: 5, ladders: 5, wishes: [] };

// These outlast the tab, so that a search goes on while the user looks at another.
const job = new Job("design");
const brief = signal<Required<Brief>>(USUAL);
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
  const keeps_jumps = brief.peek().keeps_jumps && jumps.length > 0;
  await job.start({ toml, ...seedOf(""), ...brief.peek(), keeps_jumps });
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
      <legend>Wish {index + 1}</legend>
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
        Remove this wish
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
    edit({ change: "layout", toml: found.board.toml });
  return (
    <>
      {isCurrent ? (
        <Finding sentences={found.view.answer} />
      ) : (
        <p class="warning">
          You have changed the board since this was found, so it may no longer meet your wishes.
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
  const { minutes, keeps_jumps, snakes, ladders, wishes } = brief.value;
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
        value={minutes}
        onCommit={(value) => revise({ minutes: value })}
      />
      {hasJumps && (
        <Switch
          label="Move my own snakes and ladders"
          help={keeps_jumps ? "" : "New ones take their place, without their words or questions."}
          value={keeps_jumps}
          onCommit={(isOn) => revise({ keeps_jumps: isOn })}
        />
      )}
      {!(hasJumps && keeps_jumps) &&
        (["snakes", "ladders"] as const).map((kind) => (
          <Stepper
            label={capitalised(kind)}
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
        <button onClick={() => revise({ wishes: [...wishes, newWish] })}>Add a wish</button>
      </p>
      {isBusy && <Working onStop={() => job.stop()} />}
      {about?.toml === board.value.toml && <Refused refusal={refusal} />}
      <Found />
    </Section>
  );
}
