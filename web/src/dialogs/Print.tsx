import type { JSX } from "preact";
import { useAnswer } from "../engine/hooks";
import { catalogue, editor } from "../state/library";
import { printSheet, sheetRequest } from "../state/sheet";
import { doc, setOwn } from "../state/work";
import { Dialog } from "../ui/Dialog";
import { download } from "../ui/download";
import { Choice, Switch, Text } from "../ui/fields";
import { capitalised, count } from "../ui/parts";
import { Live } from "../ui/reports";
import { pictureAddress } from "../ui/Thumbnail";

/** It is drawn anew, since the preview may be a letter behind the title. */
async function savePage(index: number): Promise<void> {
  const { reply: pages = [] } = await editor.ask("sheet", sheetRequest());
  const page = pages.length > 1 ? `, page ${index + 1}` : "";
  download(`${doc.peek().name}${page}.svg`, pages[index] ?? "");
}

export function Print(): JSX.Element {
  const { name, title, paper, arrows, black_and_white } = doc.value;
  const status = useAnswer("sheet", sheetRequest());
  const pages = status.reply ?? [];
  return (
    <Dialog title="Print" isWide>
      <div class="printing">
        <div>
          <Text
            label="Title"
            placeholder={name}
            value={title}
            onCommit={(typed, run) => setOwn({ title: typed }, run)}
          />
          <Choice
            label="Paper"
            options={catalogue.papers.map((size) => [size, capitalised(size)])}
            value={paper}
            onCommit={(size) => setOwn({ paper: size })}
          />
          <Switch
            label="Arrows to show the way"
            value={arrows}
            onCommit={(isOn) => setOwn({ arrows: isOn })}
          />
          <Switch
            label="Black and white"
            value={black_and_white}
            onCommit={(isOn) => setOwn({ black_and_white: isOn })}
          />
          <p class="buttons">
            <button class="main" disabled={pages.length === 0} onClick={() => void printSheet()}>
              Print {pages.length > 0 && count(pages.length, "page")}
            </button>
          </p>
          <p class="about">For a PDF, choose “Save as PDF” in place of a printer.</p>
        </div>
        <Live status={status}>
          <ol class="pages">
            {pages.map((svg, index) => (
              <li>
                <img alt={`Page ${index + 1}, as it will be printed`} src={pictureAddress(svg)} />
                <button class="quiet" onClick={() => void savePage(index)}>
                  Save page {index + 1} as a picture
                </button>
              </li>
            ))}
          </ol>
        </Live>
      </div>
    </Dialog>
  );
}
