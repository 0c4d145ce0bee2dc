// The board's name, and the commands that are about the whole of it.

import type { JSX } from "preact";
import { duplicate, rename } from "../state/boards";
import { inTurn } from "../state/queue";
import { dialog } from "../state/view";
import { board, canRedo, canUndo, redo, undo } from "../state/work";
import { useTyping } from "../ui/fields";

function openDialog(kind: "boards" | "new" | "print" | "share"): void {
  void inTurn(() => (dialog.value = { kind }));
}

async function duplicateAndName(): Promise<void> {
  await duplicate();
  requestAnimationFrame(() => document.querySelector<HTMLInputElement>(".name")?.select());
}

export function Commands(): JSX.Element {
  return (
    <nav class="commands" aria-label="Boards">
      <div class="boards">
        <h1>sim</h1>
        <button onClick={() => openDialog("boards")}>My boards</button>
        <button onClick={() => openDialog("new")}>New</button>
        <button onClick={() => void duplicateAndName()}>Duplicate</button>
      </div>
      <div class="output">
        <button onClick={() => openDialog("share")}>Share</button>
        <button class="main" onClick={() => openDialog("print")}>
          Print
        </button>
      </div>
    </nav>
  );
}

export function Title(): JSX.Element {
  const { input } = useTyping(board.value.name, rename);
  return (
    <header class="title">
      <input
        class="name"
        type="text"
        aria-label="The board's name"
        title="Type here to rename the board"
        onKeyDown={(event) => event.key === "Enter" && event.currentTarget.blur()}
        {...input}
      />
      <button disabled={!canUndo.value} onClick={undo}>
        Undo
      </button>
      <button disabled={!canRedo.value} onClick={redo}>
        Redo
      </button>
    </header>
  );
}
