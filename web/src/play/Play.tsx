// Playing a game with a class, on a screen that everyone can see.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Figures, Scene } from "../engine/protocol";
import { notice } from "../state/notices";
import { isProjecting, showTab } from "../state/view";
import { board, doc, setOwn } from "../state/work";
import { asked } from "../tabs/Results";
import { Switch, Text } from "../ui/fields";
import { More, Refused, count } from "../ui/parts";
import { Die } from "./Die";
import { act, coming, game, newGame, refused, restoreGame, resumeGame, scene } from "./game";
import { takeBack } from "./game";

/** How long a game that plays by itself waits between moves. */
const BETWEEN_MOVES_MS = 900;

/** A question of more letters than this is set smaller. */
const SHORT_QUESTION = 45;

type UsualTurns = Figures["usual_turns"] | undefined;

const playsByItself = signal(false);

isProjecting.subscribe((isOn) => {
  // An iPhone has no full screen, and a browser may refuse it. The game fills the window anyway.
  if (isOn) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) void document.exitFullscreen();
});
document.addEventListener("fullscreenchange", () => {
  if (!document.fullscreenElement) isProjecting.value = false;
});

function Chip({ of, seat }: { of: Scene; seat: number }): JSX.Element {
  return (
    <span class="chip" style={{ background: of.map.colours[seat] }} aria-hidden="true">
      {seat + 1}
    </span>
  );
}

function Question({ of }: { of: Scene }): JSX.Element | null {
  const [isRevealed, reveal] = useState(false);
  const { question, mover = 0 } = of;
  const right = useRef<HTMLButtonElement>(null);
  if (!question) return null;

  function onReveal(): void {
    reveal(true);
    right.current?.focus({ preventScroll: true });
  }

  return (
    <div class="question" role="group" aria-label="The question">
      <p class={(question.text?.length ?? 0) > SHORT_QUESTION ? "asks long" : "asks"} dir="auto">
        {question.text ?? `Ask ${of.names[mover]} a question.`}
      </p>
      {question.answer && (
        <button class={isRevealed ? "reveal shown" : "reveal"} dir="auto" onClick={onReveal}>
          {isRevealed ? question.answer : "Show the answer"}
        </button>
      )}
      <div class="verdicts">
        <button ref={right} class="right" onClick={() => act("right")}>
          Right <small>{question.if_right}</small>
        </button>
        <button class="wrong" onClick={() => act("wrong")}>
          Wrong <small>{question.if_wrong}</small>
        </button>
      </div>
      <button class="quiet" onClick={() => act("luck")}>
        Skip it, and let luck decide
      </button>
    </div>
  );
}

function countGame(turns: number): void {
  const present = game.peek();
  if (!present || present.isCounted) return;
  setOwn({ played: [...doc.peek().played, turns] });
  restoreGame({ ...present, isCounted: true });
}

function showOwnGames(): void {
  isProjecting.value = false;
  asked.value = "Our own games";
  showTab("Results");
}

function howUsual(turns: number, usual: UsualTurns): string {
  if (!usual) return "";
  const [least, most] = usual;
  let kind = "an ordinary";
  if (turns < least) kind = "a short";
  if (turns > most) kind = "a long";
  return `That is ${kind} game: most take from ${least} to ${most}.`;
}

function Ending({ of, usual }: { of: Scene; usual: UsualTurns }): JSX.Element {
  const turns = of.turns_to_win;
  return (
    <div class="ending">
      <p class="winner" dir="auto">
        {of.closing}
      </p>
      {turns && (
        <p>
          It took the winner {count(turns, "turn")}. {howUsual(turns, usual)}
        </p>
      )}
      {turns && game.value?.isCounted ? (
        <button onClick={showOwnGames}>See it among our own games</button>
      ) : (
        turns && (
          <button class="main" onClick={() => countGame(turns)}>
            Add it to our own games
          </button>
        )
      )}
    </div>
  );
}

function Stage({ of, usual }: { of: Scene; usual: UsualTurns }): JSX.Element {
  const stage = useRef<HTMLDivElement>(null);
  const hadFocus = useRef(false);
  const moving = coming.value;
  const { roll } = moving ?? of;
  const next = of.next ?? 0;

  // The button that was pressed may be gone, and the keyboard must not be left nowhere.
  useLayoutEffect(() => {
    if (!hadFocus.current || document.activeElement !== document.body) return;
    stage.current?.querySelector("button")?.focus({ preventScroll: true });
  }, [of]);

  // On a projector, the space bar or a clicker's Enter should roll.
  useLayoutEffect(() => {
    if (isProjecting.value) stage.current?.querySelector("button")?.focus({ preventScroll: true });
  }, [isProjecting.value]);

  return (
    <div class="stage" ref={stage} onFocusIn={() => (hadFocus.current = true)}>
      <div class="told" aria-live={playsByItself.value ? "off" : "polite"}>
        {typeof roll === "number" && (
          <Die key={game.value?.actions.length} roll={roll} dice={of.dice} />
        )}
        <p>{moving ? "" : of.words.join(" ") || "Tap to roll."}</p>
      </div>
      {of.question && <Question key={game.value?.actions.length} of={of} />}
      {of.closing && <Ending of={of} usual={usual} />}
      {!of.question && !of.closing && (
        <button class="main roll" aria-disabled={!!moving} onClick={() => act("roll")}>
          <Chip of={of} seat={next} />
          {of.is_to_roll ? `Roll for ${of.names[next]}` : `${of.names[next]} misses a turn`}
        </button>
      )}
    </div>
  );
}

function Standings({ of }: { of: Scene }): JSX.Element {
  return (
    <ul class="standings" aria-label="Where everyone is">
      {of.names.slice(0, 40).map((name, seat) => (
        <li>
          <Chip of={of} seat={seat} /> <span dir="auto">{name}</span>{" "}
          <small>on {of.squares[seat]}</small>
        </li>
      ))}
    </ul>
  );
}

async function beginAgain(number?: string): Promise<void> {
  const left = game.peek();
  const isUnfinished = !scene.peek()?.closing && left && left.actions.length > 0;
  await newGame(number);
  if (!isUnfinished) return;
  notice.value = {
    words: ["The last game was not finished."],
    action: { words: "Go back to it", run: () => restoreGame(left) },
  };
}

function Watching({ isOver }: { isOver: boolean }): JSX.Element {
  const [number, setNumber] = useState("");
  return (
    <More title="Watch a game, or repeat one">
      <Switch
        label="Let it play by itself"
        value={playsByItself.value}
        onCommit={(isOn) => void (playsByItself.value = isOn)}
      />
      <Text
        label="Game number"
        help={`The same number throws the same dice. This game is ${game.value?.seed || game.value?.random}.`}
        value={number}
        onCommit={setNumber}
      />
      <p class="buttons">
        <button disabled={!number.trim()} onClick={() => void beginAgain(number)}>
          Begin that game
        </button>
        <button disabled={isOver} onClick={() => act("finish")}>
          Skip to the end
        </button>
      </p>
    </More>
  );
}

export function Play({ usual }: { usual: UsualTurns }): JSX.Element {
  const present = scene.value;
  const { toml, dice, jumps } = board.value;
  useEffect(() => void resumeGame(), [toml]);
  // On a phone, the tabs are below the board, which is what has to be seen.
  useEffect(() => scrollTo(0, 0), [isProjecting.value]);
  useEffect(() => () => void (playsByItself.value = false), []);
  useEffect(() => {
    if (!playsByItself.value || !present || present.closing) return;
    const timer = setTimeout(() => act(present.question ? "luck" : "roll"), BETWEEN_MOVES_MS);
    return () => clearTimeout(timer);
  }, [present, playsByItself.value]);

  if (!present) return <Refused refusal={refused.value} />;
  const hasChoices = dice.combine === "choose" || jumps.some((jump) => jump.optional);
  const hasBegun = game.value?.actions.length !== 0;
  return (
    <div class="play">
      {hasBegun && game.value?.toml !== toml && (
        <p class="warning">
          This game began before you changed the board. For the board as it is, choose New game.
        </p>
      )}
      <Stage of={present} usual={game.value?.toml === toml ? usual : undefined} />
      <Standings of={present} />
      <p class="buttons">
        <button onClick={() => (isProjecting.value = !isProjecting.value)}>
          {isProjecting.value ? "Leave the full screen" : "Fill the screen"}
        </button>
        <button disabled={!hasBegun || game.value?.isCounted} onClick={takeBack}>
          Take that back
        </button>
        <button disabled={!hasBegun} onClick={() => void beginAgain()}>
          New game
        </button>
      </p>
      <Refused refusal={refused.value} />
      {hasChoices && <p class="about">Where a player has a choice, the best one is made.</p>}
      <Watching isOver={!!present.closing} />
    </div>
  );
}
