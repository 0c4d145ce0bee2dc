import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useAnswer } from "../engine/hooks";
import type { Request } from "../engine/protocol";
import { toBoardFile } from "../state/doc";
import { linkTo } from "../state/link";
import { doc } from "../state/work";
import { Dialog } from "../ui/Dialog";
import { download } from "../ui/download";
import { More } from "../ui/parts";
import { Live } from "../ui/reports";

const CONTENTS: Record<string, string> = {
  "report.html": "A report to read",
  "summary.csv": "The main figures",
  "turns.csv": "Turns to win",
  "lengths.csv": "Everyone's turns",
  "jumps.csv": "Snakes and ladders",
  "seats.csv": "Wins by seat",
  "places.csv": "Places by seat",
  "run.json": "Everything, for programs",
};

/** A button for each file of a report. `stem` begins their names, and tells one report from another. */
export function ReportFiles(props: { request: Request<"files">; stem: string }): JSX.Element {
  const status = useAnswer("files", props.request);
  return (
    <Live status={status}>
      <div class="chips">
        {status.reply?.map(({ name, text }) => (
          <button disabled={status.isBusy} onClick={() => download(`${props.stem}, ${name}`, text)}>
            {CONTENTS[name]} <small>{name}</small>
          </button>
        ))}
      </div>
    </Live>
  );
}

export function Share(): JSX.Element {
  const { name, toml } = doc.value;
  const file = toBoardFile(doc.value);
  const [link, setLink] = useState("");
  const [outcome, setOutcome] = useState("");

  useEffect(() => {
    let isLatest = true;
    void linkTo(file).then((made) => isLatest && setLink(made));
    return () => void (isLatest = false);
  }, [file]);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(link);
      setOutcome("Copied.");
    } catch {
      setOutcome("The browser would not copy it. Select the link, and copy that.");
    }
  }

  return (
    <Dialog title={`Share “${name}”`}>
      <p>
        The file and the link each hold the whole board, with its answers, its players' names and
        your class's games. A colleague opens either one from My boards.
        {location.protocol === "file:" &&
          " They need their own copy of this page, so send that too."}
      </p>
      <p class="buttons">
        <button class="main" onClick={() => download(`${name}.toml`, file)}>
          Download this board
        </button>
        <button disabled={!link} onClick={() => void copy()}>
          Copy a link
        </button>
        <span class="about" role="status">
          {outcome}
        </span>
      </p>
      <div class="row wide">
        <label for="link">The link</label>
        <input
          id="link"
          type="text"
          readOnly
          value={link}
          aria-describedby="link-help"
          onFocus={(event) => event.currentTarget.select()}
        />
        <small id="link-help">
          If it does not open on another computer, paste it into any copy of this page.
        </small>
      </div>
      <More title="The board's figures, for a spreadsheet">
        <ReportFiles request={{ toml }} stem={name} />
      </More>
      <p class="about">Everything happens on this device. Nothing is sent anywhere.</p>
    </Dialog>
  );
}
