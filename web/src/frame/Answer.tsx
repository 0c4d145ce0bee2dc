// How long a game takes, which never leaves the screen.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { useAnswer } from "../engine/hooks";
import type { Following } from "../engine/hooks";
import type { Curve } from "../engine/protocol";
import { showTab } from "../state/view";
import { board, seatPlayers } from "../state/work";
import { Refused, capitalised } from "../ui/parts";
import { Working } from "../ui/reports";
import { useStepper } from "../ui/Stepper";
import { Distribution } from "./Distribution";

const MOST_PLAYERS = 1000;

/** The curve as it was before the last edit that changed it, or before the drag under way. */
function useCurveBefore(figures: Following<"answer">): Curve | undefined {
  const kept = useRef<{ before?: Curve; latest?: Curve; toml?: string }>({}).current;
  const curve = figures.reply?.curve ?? undefined;
  const toml = figures.about?.toml;
  if (toml !== board.value.toml && toml !== kept.toml) return kept.latest;
  if (toml !== kept.toml && JSON.stringify(curve) !== JSON.stringify(kept.latest)) {
    kept.before = kept.latest;
  }
  kept.latest = curve;
  kept.toml = toml;
  return kept.before;
}

export function Answer({ figures }: { figures: Following<"answer"> }): JSX.Element {
  const { toml, players } = board.value;
  const [stepper, refusal] = useStepper({
    label: "Players",
    value: players.length,
    min: 1,
    max: MOST_PLAYERS,
    onCommit: seatPlayers,
  });
  // It waits for the answer, so as not to slow that.
  const snake = useAnswer("costliest_snake", figures.about?.toml === toml ? { toml } : undefined);
  const before = useCurveBefore(figures);
  const isStopped = !figures.isBusy && !figures.isCurrent;
  const reply = isStopped ? undefined : figures.reply;
  const isSlow = figures.isBusy && !figures.isCurrent && figures.share !== undefined;
  const isSnakeCurrent = snake.about?.toml === figures.about?.toml;

  return (
    <section class="answer" aria-label="The answer" aria-busy={figures.isBusy}>
      <div class={figures.isCurrent ? "" : "stale"}>
        <p class="headline">
          <span role="status">{reply ? capitalised(reply.lead) : "No figures yet"}</span> for{" "}
          <span class="players">
            {stepper} {players.length === 1 ? "player." : "players."}
          </span>
        </p>
        <p class="more-answer">
          {reply?.most_games}{" "}
          {reply && <span class={isSnakeCurrent ? "" : "outdated"}>{snake.reply}</span>}{" "}
          <small>{reply?.method}</small>
          {isStopped && <button onClick={figures.retry}>Work it out</button>}
        </p>
        <Distribution curve={reply?.curve ?? undefined} before={before} />
      </div>
      <button class="quiet fit" onClick={() => showTab("Improve")}>
        Make it longer or shorter
      </button>
      {isSlow && <Working share={figures.share} onStop={figures.stop} />}
      <Refused refusal={refusal ?? (isStopped ? undefined : figures.refusal)} />
    </section>
  );
}
