// The layout of the page.

import type { JSX } from "preact";
import { BoardEditor } from "./board/BoardEditor";
import { Inspector } from "./board/Inspector";
import { useAnswer } from "./engine/hooks";
import type { Status } from "./engine/hooks";
import { OpenDialog } from "./OpenDialog";
import { Design } from "./panels/Design";
import { Compare, Fairness, HeatMap, Impact, Length, Race } from "./panels/figures";
import { OwnGames } from "./panels/OwnGames";
import { Print } from "./panels/Print";
import { Save, saveBoard } from "./panels/Save";
import { BoardSettings, HouseRules, TableSettings } from "./panels/settings";
import { Simulate } from "./panels/Simulate";
import { Watch } from "./panels/Watch";
import { notice, openBuiltIn, opening } from "./state/opening";
import { hasStorageFailed } from "./state/storage";
import { canRedo, canUndo, catalogue, redo, shown, subject, undo } from "./state/work";
import { Panel } from "./ui/Panel";
import { Live, capitalised } from "./ui/parts";

function Toolbar(): JSX.Element {
  function choose(menu: HTMLSelectElement): void {
    const chosen = catalogue.boards.find(({ name }) => name === menu.value);
    if (chosen) void openBuiltIn(chosen.text);
    menu.value = "";
  }

  return (
    <header class="toolbar">
      <h1>
        sim <span>Snakes &amp; Ladders, solved</span>
      </h1>
      <select
        aria-label="Start from a built-in board"
        onChange={(event) => choose(event.currentTarget)}
      >
        <option value="">Start from…</option>
        {catalogue.boards.map(({ name }) => (
          <option>{name}</option>
        ))}
      </select>
      <button onClick={() => (opening.value = {})}>Open</button>
      <button disabled={!canUndo.value} onClick={undo}>
        Undo
      </button>
      <button disabled={!canRedo.value} onClick={redo}>
        Redo
      </button>
    </header>
  );
}

function Headline({ figures }: { figures: Status<"figures"> }): JSX.Element {
  return (
    <section class="answer" aria-label="The answer">
      <p class="name">{shown.value.name}</p>
      <Live status={figures}>
        <p class="headline" role="status">
          {figures.reply?.headline}
        </p>
      </Live>
      <p class="about">{shown.value.about}</p>
    </section>
  );
}

function Notices({ caveats }: { caveats: string[] }): JSX.Element {
  const told = notice.value;
  const warnings = [
    ...shown.value.warnings.map((warning) => `${capitalised(warning)}.`),
    ...caveats,
  ];
  return (
    <div aria-live="polite">
      {warnings.map((warning) => (
        <p class="warning">{warning}</p>
      ))}
      {told && (
        <div class="warning">
          {told.notes.slice(0, 20).map((note) => (
            <p>{capitalised(note)}</p>
          ))}
          <p class="buttons">
            <button onClick={() => (notice.value = undefined)}>All right</button>
            {told.source && (
              <button onClick={() => (opening.value = { source: told.source })}>
                Read it another way
              </button>
            )}
          </p>
        </div>
      )}
      {hasStorageFailed.value && (
        <div class="warning">
          <p>
            This browser's storage is full or forbidden, so your work will not survive a reload.
          </p>
          <button onClick={saveBoard}>Save the board as a file</button>
        </div>
      )}
    </div>
  );
}

export function App(): JSX.Element {
  const figures = useAnswer("figures", subject.value);
  return (
    <>
      <Toolbar />
      <main>
        <Headline figures={figures} />
        <BoardEditor />
        <div class="side">
          <Inspector />
          <Notices caveats={figures.reply?.caveats ?? []} />
          <h2>Change the game</h2>
          <Panel title="Players and dice">
            <TableSettings />
          </Panel>
          <Panel title="Size, snakes and ladders">
            <BoardSettings />
          </Panel>
          <Panel title="House rules">
            <HouseRules />
          </Panel>
          <h2>Ask</h2>
          <Panel title="How long does it take?">
            <Length figures={figures} />
          </Panel>
          <Panel title="Are the seats fair?">
            <Fairness figures={figures} />
          </Panel>
          <Panel title="What does each jump do?">
            <Impact />
          </Panel>
          <Panel title="Where is the time spent?">
            <HeatMap />
          </Panel>
          <Panel title="Is it any fun?">
            <Race />
          </Panel>
          <h2>Play</h2>
          <Panel title="Watch one game">
            <Watch />
          </Panel>
          <Panel title="Simulate">
            <Simulate />
          </Panel>
          <Panel title="Check your own games">
            <OwnGames />
          </Panel>
          <h2>Improve it, and keep it</h2>
          <Panel title="Compare with a baseline">
            <Compare />
          </Panel>
          <Panel title="Design a board for me">
            <Design />
          </Panel>
          <Panel title="Print a sheet to play on">
            <Print />
          </Panel>
          <Panel title="Save and share">
            <Save />
          </Panel>
          <p class="about last">Everything happens on this device. Nothing is sent anywhere.</p>
        </div>
      </main>
      {opening.value && <OpenDialog about={opening.value} />}
    </>
  );
}
