// One game, played out on the board.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { tokens } from "../board/Tokens";
import { seedOf } from "../engine/protocol";
import type { Refusal, Story } from "../engine/protocol";
import { board, editor, subject } from "../state/work";
import { Field } from "../ui/fields";
import { Refused } from "../ui/parts";

const MOVE_MS = 700;
/** How long a token rests on the start of a snake or ladder. */
const JUMP_MS = 500;

export function Watch(): JSX.Element {
  const [seed, setSeed] = useState("");
  const [story, setStory] = useState<Story | undefined>(undefined);
  const [refusal, setRefusal] = useState<Refusal | undefined>(undefined);
  const [made, setMade] = useState(0);
  const [isRunning, setRunning] = useState(false);
  const move = story?.moves[made - 1];
  const isOver = made === story?.moves.length;

  async function begin(): Promise<void> {
    const answer = await editor.ask("play", { ...subject.peek(), ...seedOf(seed) });
    setStory(answer.reply);
    setRefusal(answer.refusal);
    setMade(0);
    setRunning(true);
    document.querySelector(".board")?.scrollIntoView({ block: "nearest" });
  }

  // A game is of one board, so an edit ends it.
  useEffect(() => setStory(undefined), [board.value.toml]);

  useEffect(() => {
    const squares = move?.squares ?? story?.opening ?? [];
    tokens.value = move?.via ? squares.with(move.seat - 1, move.via) : squares;
    const timer = setTimeout(() => (tokens.value = squares), JUMP_MS);
    return () => clearTimeout(timer);
  }, [story, move]);

  useEffect(() => {
    if (!story || !isRunning || isOver) return;
    const timer = setTimeout(() => setMade(made + 1), move?.via ? MOVE_MS + JUMP_MS : MOVE_MS);
    return () => clearTimeout(timer);
  }, [story, made, isRunning]);

  function stepTo(moves: number): void {
    setRunning(false);
    setMade(moves);
  }

  return (
    <>
      <p class="buttons">
        <button class={story ? "" : "main"} onClick={() => void begin()}>
          New game
        </button>
        {story && (
          <>
            <button disabled={isOver} onClick={() => setRunning(!isRunning)}>
              {isRunning ? "Pause" : "Go on"}
            </button>
            <button disabled={isOver} onClick={() => stepTo(made + 1)}>
              One move
            </button>
            <button disabled={isOver} onClick={() => stepTo(story.moves.length)}>
              To the end
            </button>
          </>
        )}
      </p>
      <Refused refusal={refusal} />
      <div aria-live={isRunning && !isOver ? "off" : "polite"}>
        {story && (
          <p class="story">
            {move?.words ?? "Ready."}
            {isOver && story.closing}
          </p>
        )}
      </div>
      <Field
        label="Seed of the game"
        kind="number"
        placeholder="any"
        help={story && `This game has seed ${story.seed}`}
        value={seed}
        onCommit={setSeed}
      />
    </>
  );
}
