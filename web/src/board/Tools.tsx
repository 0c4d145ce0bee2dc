// Putting things on the board by tapping, which is the only way for a finger: a swipe scrolls.

import type { JSX } from "preact";
import type { Edit } from "../engine/protocol";
import { selected, tool } from "../state/view";
import type { Tool } from "../state/view";
import { board, edit } from "../state/work";
import { usualTerms } from "../tabs/terms";
import { Refused } from "../ui/parts";
import { objection } from "./drag";
import { focusInspector } from "./Inspector";

/** Each tool's name, and what to do for its first tap and for its second. */
const TOOLS: Record<Tool, string[]> = {
  snake: ["Snake", "Tap the square for its head.", "Now tap a lower square for its tail."],
  ladder: ["Ladder", "Tap the square for its foot.", "Now tap a higher square for its top."],
  question: ["Question", "Tap the square that asks it."],
  miss: ["Miss a turn", "Tap the square that costs a turn."],
  words: ["Words", "Tap the square to write on."],
};

/** Nothing, if the square has a question already. */
function questionOn(at: number): Edit[] {
  const { jumps, special } = board.peek();
  const jump = jumps.find((it) => it.from === at);
  if ((jump ?? special.find((it) => it.at === at))?.terms) return [];
  const part = { key: "asks", value: usualTerms() } as const;
  return [{ change: jump ? "jump" : "square", at, part }];
}

/** Uses the tool that is in hand on a square, or else opens that square's details. */
export async function tap(square: number, jump?: number): Promise<void> {
  const { kind, from } = tool.peek() ?? {};
  if (kind === "snake" || kind === "ladder") {
    // A second tap on the same square is a slip, and not a jump.
    if (from === undefined || from === square) tool.value = { kind, from: square };
    else objection.value = await edit({ change: "add_jump", from, to: square, kind });
    if (from !== undefined && from !== square) tool.value = undefined;
    return;
  }
  tool.value = undefined;
  if (kind === "miss") {
    const part = { key: "effect", value: { kind: "miss", amount: 1 } } as const;
    const isTaken = board.peek().special.some((it) => it.at === square);
    if (!isTaken) objection.value = await edit({ change: "square", at: square, part });
  }
  if (kind === "question") objection.value = await edit(questionOn(square));
  if (objection.peek()) return;
  selected.value = { square, jump: kind ? undefined : jump };
  if (kind === "question" || kind === "words") focusInspector("[dir]");
}

function choose(kind: Tool): void {
  objection.value = undefined;
  selected.value = undefined;
  tool.value = tool.peek()?.kind === kind ? undefined : { kind };
  // The keyboard goes on from the board.
  document.querySelector<SVGElement>(".board > svg")?.focus({ preventScroll: true });
}

function Hint(): JSX.Element {
  const inHand = tool.value;
  if (objection.value) return <Refused refusal={objection.value} />;
  if (inHand) {
    return (
      <p class="hint next">
        {TOOLS[inHand.kind][inHand.from === undefined ? 1 : 2]}{" "}
        <small class="keys">Or use the arrow keys, and Enter.</small>
      </p>
    );
  }
  return (
    <>
      <p class="hint mouse">
        Or drag between two squares for a snake or ladder. Drag one to move it, or click any square.
      </p>
      <p class="hint finger">Tap any square to change it.</p>
      <p class="hint keys" id="board-keys">
        Arrow keys move. Space picks up and puts down. Enter opens a square. Delete removes.
      </p>
    </>
  );
}

export function Tools(): JSX.Element {
  return (
    <div class="tools">
      <div class="chips" role="group" aria-label="Add to the board">
        <span>Add</span>
        {(Object.keys(TOOLS) as Tool[]).map((kind) => (
          <button aria-pressed={tool.value?.kind === kind} onClick={() => choose(kind)}>
            {TOOLS[kind][0]}
          </button>
        ))}
      </div>
      <div class="hints" aria-live="polite">
        <Hint />
      </div>
    </div>
  );
}
