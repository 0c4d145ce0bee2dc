// Starts the library, restores the last board, and listens for what can happen anywhere on the page.

import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./App";
import { objection } from "./board/drag";
import { Engine, loadModule } from "./engine/engine";
import { openAddress, openFile, openText, restore } from "./state/opening";
import { board, catalogue, redo, selected, undo } from "./state/work";
import "./style/base.css";
import "./style/layout.css";
import "./style/board.css";
import "./style/reports.css";

declare global {
  interface Window {
    /** For the tests and the benchmark, which put questions to the library directly. */
    SimEngine: typeof Engine;
  }
}

const TOO_OLD =
  "This browser cannot run sim, which needs WebAssembly with SIMD. Chrome 111, Firefox 115, Safari 16.4 and later versions have it, unless a setting turns it off. Any board that you had here is still kept.";

function isTyping(event: Event): boolean {
  return (
    event.target instanceof Element &&
    event.target.matches("textarea, input:not([type=checkbox]), dialog *")
  );
}

function onKeyDown(event: KeyboardEvent): void {
  if (!(event.ctrlKey || event.metaKey) || isTyping(event)) return;
  const key = event.key.toLowerCase();
  if (key === "z" && !event.shiftKey) undo();
  else if (key === "z" || key === "y") redo();
  else return;
  event.preventDefault();
}

function openTransfer(event: Event, data: DataTransfer | null): void {
  const file = data?.files[0];
  const text = data?.getData("text/plain");
  if (!file && (!text || isTyping(event))) return;
  event.preventDefault();
  void (file ? openFile(file) : openText(text ?? ""));
}

async function start(root: HTMLElement): Promise<void> {
  await loadModule();
  await restore();
  await openAddress();
  window.SimEngine = Engine;
  const chartStyle = document.createElement("style");
  chartStyle.textContent = catalogue.style;
  document.head.prepend(chartStyle);
  render(<App />, root);

  // An objection is to a move on the board as it was.
  board.subscribe(() => (objection.value = undefined));
  // The details of a square may be out of sight, above a long list or below a phone's board.
  effect(() => {
    if (selected.value === undefined) return;
    requestAnimationFrame(() =>
      document.querySelector(".inspector")?.scrollIntoView({ block: "nearest" }),
    );
  });
  addEventListener("keydown", onKeyDown);
  addEventListener("hashchange", () => void openAddress());
  addEventListener("paste", (event) => openTransfer(event, event.clipboardData));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => openTransfer(event, event.dataTransfer));
}

const root = document.getElementById("app") ?? document.body;
start(root).catch((error: unknown) => {
  console.error(error);
  render(
    <main class="failure">
      <h1>sim</h1>
      <p role="alert">{TOO_OLD}</p>
    </main>,
    root,
  );
});
