// The layout of the page.

import type { JSX } from "preact";
import { BoardEditor } from "./board/BoardEditor";
import { MyBoards } from "./dialogs/MyBoards";
import { NewBoard } from "./dialogs/NewBoard";
import { Open } from "./dialogs/Open";
import { Print } from "./dialogs/Print";
import { Share } from "./dialogs/Share";
import { useAnswer } from "./engine/hooks";
import { Answer } from "./frame/Answer";
import { Commands, Title } from "./frame/Header";
import { Notices } from "./frame/Notices";
import { Tabs } from "./frame/Tabs";
import { PlayingBoard } from "./play/PlayingBoard";
import { dialog, isProjecting, tab } from "./state/view";
import { docId, shown } from "./state/work";

function OpenDialog(): JSX.Element | null {
  const open = dialog.value;
  switch (open?.kind) {
    case "boards":
      return <MyBoards news={open.news} />;
    case "new":
      return <NewBoard />;
    case "open":
      return <Open about={open.opening} />;
    case "print":
      return <Print />;
    case "share":
      return <Share />;
    default:
      return null;
  }
}

/** It is made anew for each doc, so that nothing of one board follows the user to another. */
function Desk(): JSX.Element {
  const figures = useAnswer("answer", { toml: shown.value.toml });
  return (
    <>
      <div class="pinned">
        <Title />
        <Answer figures={figures} />
        <Notices warnings={(figures.isCurrent || figures.isBusy) && figures.reply?.warnings} />
      </div>
      {tab.value === "Play" ? <PlayingBoard /> : <BoardEditor />}
      <Tabs figures={figures} />
    </>
  );
}

export function App(): JSX.Element {
  return (
    <>
      <main class={isProjecting.value ? "desk projecting" : "desk"}>
        <Commands />
        <Desk key={docId.value} />
      </main>
      <OpenDialog />
    </>
  );
}
