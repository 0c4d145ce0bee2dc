// The answers that follow every edit.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useAnswer } from "../engine/hooks";
import type { Status } from "../engine/hooks";
import { seedOf } from "../engine/protocol";
import { baseline, board, edit, keepAsBaseline } from "../state/work";
import { openText } from "../state/opening";
import { Choice } from "../ui/fields";
import { useSubject } from "../ui/Panel";
import { Charts, Live, Report, Tables } from "../ui/parts";

export function Length({ figures }: { figures: Status<"figures"> }): JSX.Element {
  const view = figures.reply?.view;
  return (
    <Live status={figures}>{view && <Report view={view} charts={["distribution", "done"]} />}</Live>
  );
}

function AddPlayer(): JSX.Element | null {
  if (board.value.players.length > 1) return null;
  return (
    <p class="about">
      This game has one player.{" "}
      <button onClick={() => void edit({ change: "setting", key: "players", value: "4" })}>
        Make it four
      </button>
    </p>
  );
}

export function Fairness({ figures }: { figures: Status<"figures"> }): JSX.Element {
  const reply = figures.reply;
  return (
    <Live status={figures}>
      <AddPlayer />
      {reply?.fairness && <p class="finding">{reply.fairness}</p>}
      {reply && <Charts view={reply.view} names={["seats"]} />}
    </Live>
  );
}

export function Impact(): JSX.Element {
  const status = useAnswer("impact", useSubject());
  return (
    <Live status={status}>
      {status.reply && <Report view={status.reply} charts={["effects"]} />}
    </Live>
  );
}

export function HeatMap(): JSX.Element {
  const status = useAnswer("squares", useSubject());
  const [chosen, choose] = useState("visits");
  const view = status.reply;
  const name = view?.pictures.some((picture) => picture.name === chosen) ? chosen : "visits";
  return (
    <Live status={status}>
      {view && (
        <>
          <p class="finding">{view.answer.join(" ").replace(/\.?$/, ".")}</p>
          <Choice
            label="Show"
            value={name}
            onCommit={choose}
            options={view.pictures.map((picture) => [picture.name, picture.title])}
          />
          <Charts view={view} names={[name]} />
          <Tables view={view} />
        </>
      )}
    </Live>
  );
}

/** One seed for every edit, so that a change in the figures is more the board's doing than luck's. */
const RACE_SEED = seedOf("1");

export function Race(): JSX.Element {
  const subject = useSubject();
  const status = useAnswer("race", subject && { ...subject, ...RACE_SEED });
  return (
    <Live status={status}>
      <AddPlayer />
      {status.reply && (
        <Report view={status.reply} charts={["race-2", "lead-changes", "long-games"]} />
      )}
    </Live>
  );
}

export function Compare(): JSX.Element {
  const subject = useSubject();
  const kept = baseline.value;
  const isSame = kept === subject?.toml;
  const status = useAnswer(
    "compare",
    subject && kept && !isSame ? { ...subject, baseline: kept } : undefined,
  );
  return (
    <>
      <p class="buttons">
        <button class={kept ? "" : "main"} disabled={isSame} onClick={keepAsBaseline}>
          Keep this board as the baseline
        </button>
        {kept && (
          <button disabled={isSame} onClick={() => void openText(kept)}>
            Go back to the baseline
          </button>
        )}
      </p>
      {isSame && (
        <p class="about">This is the baseline. Change the board, and see the difference here.</p>
      )}
      {kept && !isSame && (
        <Live status={status}>
          {status.reply && <Report view={status.reply} charts={["distribution"]} />}
        </Live>
      )}
    </>
  );
}
