// The questions that can be asked of a board. Each answer follows every edit.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useAnswer } from "../engine/hooks";
import type { Following } from "../engine/hooks";
import { board, seatPlayers } from "../state/work";
import { Choice } from "../ui/fields";
import { AllFigures, Charts, Finding, Live, Report } from "../ui/reports";
import { OwnGames } from "./OwnGames";
import { Simulate } from "./Simulate";

interface Props {
  figures: Following<"answer">;
}

function Length({ figures }: Props): JSX.Element {
  const { reply } = figures;
  return (
    <Live status={figures}>
      {reply && (
        <>
          <Finding sentences={[reply.turns, reply.most_games ?? ""]} />
          <Charts view={reply.view} names={["distribution", "done"]} />
          <AllFigures view={reply.view} />
        </>
      )}
    </Live>
  );
}

function NeedsRivals(): JSX.Element | null {
  if (board.value.players.length > 1) return null;
  return (
    <p class="buttons">
      This game has only one player.
      <button onClick={() => void seatPlayers(4)}>Make it four</button>
    </p>
  );
}

function Fairness({ figures }: Props): JSX.Element {
  const { reply } = figures;
  return (
    <Live status={figures}>
      <NeedsRivals />
      {reply?.fairness && <Finding sentences={reply.fairness} />}
      {reply && <Charts view={reply.view} names={["seats"]} />}
    </Live>
  );
}

function Impact(): JSX.Element {
  const status = useAnswer("impact", { toml: board.value.toml });
  return (
    <Live status={status}>
      {status.reply && <Report view={status.reply} charts={["effects"]} />}
    </Live>
  );
}

function HeatMap(): JSX.Element {
  const status = useAnswer("squares", { toml: board.value.toml });
  const [chosen, choose] = useState("visits");
  const view = status.reply;
  const name = view?.pictures.some((picture) => picture.name === chosen) ? chosen : "visits";
  return (
    <Live status={status}>
      {view && (
        <>
          <Finding sentences={view.answer} />
          <Choice
            label="Show"
            value={name}
            onCommit={choose}
            options={view.pictures.map((picture) => [picture.name, picture.title])}
          />
          <Charts view={view} names={[name]} />
          <AllFigures view={view} />
        </>
      )}
    </Live>
  );
}

function Race(): JSX.Element {
  const status = useAnswer("race", { toml: board.value.toml });
  return (
    <Live status={status}>
      <NeedsRivals />
      {status.reply && (
        <Report view={status.reply} charts={["race-2", "lead-changes", "long-games"]} />
      )}
    </Live>
  );
}

const RESULTS = {
  "How many turns?": Length,
  "Which snake costs most?": Impact,
  "Is it fair?": Fairness,
  "Is it exciting?": Race,
  "Where do tokens wait?": HeatMap,
  "Our own games": OwnGames,
  Simulate,
};

export const asked = signal<keyof typeof RESULTS>("How many turns?");

export function Results({ figures }: Props): JSX.Element {
  const Result = RESULTS[asked.value];
  return (
    <>
      <div class="chips asking" role="group" aria-label="What to find out">
        {(Object.keys(RESULTS) as (keyof typeof RESULTS)[]).map((question) => (
          <button aria-pressed={question === asked.value} onClick={() => (asked.value = question)}>
            {question}
          </button>
        ))}
      </div>
      <div class="result">
        <Result figures={figures} />
      </div>
    </>
  );
}
