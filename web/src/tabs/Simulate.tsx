// Playing many games at random, to see how near they come to the exact figures.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { ReportFiles } from "../dialogs/Share";
import { Job } from "../engine/hooks";
import { seedOf } from "../engine/protocol";
import { inTurn } from "../state/queue";
import { board, docId } from "../state/work";
import { Choice, Text } from "../ui/fields";
import type { Option } from "../ui/fields";
import { More, Refused } from "../ui/parts";
import { Report, Working } from "../ui/reports";

const GAMES: Option[] = [
  ["100", "A hundred"],
  ["10000", "Ten thousand"],
  ["1000000", "A million"],
  ["100000000", "A hundred million"],
  ["1000000000", "A billion"],
];

// These outlast the tab, so that a long run goes on while the user looks at another.
const job = new Job("simulate");
const games = signal("1000000");
const seed = signal("");
docId.subscribe(() => job.clear());

async function start(): Promise<void> {
  const toml = await inTurn(() => board.peek().toml);
  await job.start({ toml, ...seedOf(seed.peek()), games: games.peek() });
}

function Sample(): JSX.Element | null {
  const { reply: sample, about, isBusy } = job.status.value;
  if (!sample || !about) return null;
  const isCurrent = about.toml === board.value.toml;
  const time = `${sample.seconds.toPrecision(2)} seconds`;
  return (
    <>
      {!isCurrent && (
        <p class="warning">These games are of the board as it was before you changed it.</p>
      )}
      <div class={isCurrent ? "" : "stale"}>
        <Report view={sample.view} charts={["distribution"]} />
      </div>
      {!isBusy && (
        <>
          <p class="about" role="status">
            {sample.is_complete ? "Played in" : "Stopped after"} {time}, with seed {sample.seed}.
          </p>
          <More title="Download these games' figures">
            <ReportFiles
              request={{ toml: about.toml, run: sample.run }}
              stem={`${board.value.name}, seed ${sample.seed}`}
            />
          </More>
        </>
      )}
    </>
  );
}

export function Simulate(): JSX.Element {
  const { refusal, isBusy, share } = job.status.value;
  return (
    <>
      <Choice
        label="Games to play at random"
        options={GAMES}
        value={games.value}
        onCommit={(chosen) => void (games.value = chosen)}
      />
      <More title="Repeat a run">
        <Text
          label="Seed"
          placeholder="any"
          help="The same seed gives the same games."
          value={seed.value}
          onCommit={(typed) => void (seed.value = typed)}
        />
      </More>
      <p class="buttons">
        <button class="main" aria-disabled={isBusy} onClick={() => void start()}>
          Play them
        </button>
      </p>
      {isBusy && <Working share={share} onStop={() => job.stop()} />}
      <Refused refusal={refusal} />
      <Sample />
    </>
  );
}
