import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useJob } from "../engine/hooks";
import { seedOf } from "../engine/protocol";
import { board, subject } from "../state/work";
import { Choice, Field } from "../ui/fields";
import { Charts, Refused, Tables } from "../ui/parts";
import { ReportFiles } from "./Save";

const GAMES: [string, string][] = [
  ["100", "a hundred"],
  ["10000", "ten thousand"],
  ["1000000", "a million"],
  ["100000000", "a hundred million"],
  ["1000000000", "a billion"],
];

export function Simulate(): JSX.Element {
  const job = useJob("simulate");
  const [games, setGames] = useState("1000000");
  const [seed, setSeed] = useState("");
  const { reply: sample, refusal, isBusy } = job.status.value;
  const request = job.request.value;

  return (
    <>
      <div class="fields">
        <Choice label="Games" options={GAMES} value={games} onCommit={setGames} />
        <Field
          label="Seed"
          kind="number"
          placeholder="any"
          help="The same seed gives the same games"
          value={seed}
          onCommit={setSeed}
        />
      </div>
      <p class="buttons">
        <button
          class="main"
          onClick={() =>
            isBusy ? job.stop() : void job.start({ ...subject.value, ...seedOf(seed), games })
          }
        >
          {isBusy ? "Stop" : "Play them"}
        </button>
        {isBusy && <progress aria-label="Games played" value={sample?.share ?? 0} />}
        <span class="about" role="status">
          {sample &&
            !isBusy &&
            `${sample.share < 1 ? "Stopped after" : "Played in"} ${sample.seconds.toPrecision(2)} seconds, with seed ${sample.seed}.`}
        </span>
      </p>
      <Refused refusal={refusal} />
      {sample && request && (
        <>
          {request.toml !== board.value.toml && (
            <p class="warning">These games are of the board as it was before you changed it.</p>
          )}
          <Charts view={sample.view} names={["distribution"]} />
          <Tables view={sample.view} />
          {sample.view.about.map((line) => (
            <p class="about">{line}</p>
          ))}
          {!isBusy && (
            <ReportFiles
              request={{ toml: request.toml, seconds: request.seconds, run: sample.run }}
            />
          )}
        </>
      )}
    </>
  );
}
