// Starts the library, opens the last board, and listens for what can happen anywhere on the page.

import { render } from "preact";
import { App } from "./App";
import { closeInspector } from "./board/Inspector";
import { Engine, loadModule } from "./engine/engine";
import { resume } from "./state/boards";
import { catalogue, startLibrary } from "./state/library";
import { isLink } from "./state/link";
import { askToOpen, openAddress, openFile, openText, sourceOf } from "./state/opening";
import { keepSheetReady, printSheet } from "./state/sheet";
import { hasUnkept } from "./state/shelf";
import { dialog, isProjecting, tab, tool } from "./state/view";
import { doc, followOtherTabs, leaveWaitingEdits, redo, setOwn, undo } from "./state/work";
import "./style/base.css";
import "./style/controls.css";
import "./style/layout.css";
import "./style/answer.css";
import "./style/board.css";
import "./style/play.css";
import "./style/dialogs.css";
import "./style/reports.css";
import "./style/print.css";

declare global {
  interface Window {
    /** For the tests and the benchmark, which put questions to the library directly. */
    SimEngine: typeof Engine;
  }
}

const TOO_OLD =
  "This browser cannot run sim, which needs WebAssembly with SIMD. Chrome 111, Firefox 115, Safari 16.4 and later versions have it, unless a setting turns it off. Any boards that you had here are still kept.";

function isIn(event: Event, selector: string): boolean {
  return event.target instanceof Element && event.target.matches(selector);
}

function onEscape(): void {
  if (dialog.peek()) return;
  tool.value = undefined;
  isProjecting.value = false;
  closeInspector();
}

function onKeyDown(event: KeyboardEvent): void {
  if (event.key === "Escape") return onEscape();
  if (!event.ctrlKey && !event.metaKey) return;
  const key = event.key.toLowerCase();
  // Text has an undo of its own.
  const canStep = !isIn(event, "textarea, input[type=text]:not([role]), dialog *");
  if (key === "p") void printSheet();
  else if (canStep && key === "z" && !event.shiftKey) undo();
  else if (canStep && (key === "z" || key === "y")) redo();
  else return;
  event.preventDefault();
}

function openTransfer(event: Event, data: DataTransfer | null): void {
  const text = data?.getData("text/plain");
  // A spreadsheet copies a picture of its cells beside their text, so the text comes first.
  const isPastedText = event.type === "paste" && text;
  const file = isPastedText ? undefined : data?.files[0];
  if (!file && (!text || isIn(event, "textarea, input[type=text], dialog *"))) return;
  event.preventDefault();
  if (file) void openFile(file);
  else if (text && isLink(text)) void openText(text);
  else if (tab.peek() === "Questions") setOwn({ list: `${doc.peek().list}\n${text}`.trim() });
  // It may not have been meant as a board, so it is shown before it is opened.
  else askToOpen({ source: sourceOf(text ?? "") });
}

function onBeforeUnload(event: BeforeUnloadEvent): void {
  // The browser then asks whether to leave.
  if (hasUnkept() && doc.peek().has_work) event.preventDefault();
}

async function start(root: HTMLElement): Promise<void> {
  await loadModule();
  await startLibrary();
  await resume();
  await openAddress();
  window.SimEngine = Engine;
  const chartStyle = document.createElement("style");
  chartStyle.textContent = catalogue.style;
  document.head.prepend(chartStyle);
  render(<App />, root);

  keepSheetReady();
  doc.subscribe(({ name }) => (document.title = `${name} – sim`));
  addEventListener("storage", followOtherTabs);
  addEventListener("focus", followOtherTabs);
  addEventListener("beforeunload", onBeforeUnload);
  addEventListener("pagehide", leaveWaitingEdits);
  addEventListener("keydown", onKeyDown);
  addEventListener("hashchange", () => void openAddress());
  addEventListener("paste", (event) => openTransfer(event, event.clipboardData));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => openTransfer(event, event.dataTransfer));
}

const root = document.getElementById("app") ?? document.body;
root.replaceChildren();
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
