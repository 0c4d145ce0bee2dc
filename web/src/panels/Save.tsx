import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useAnswer } from "../engine/hooks";
import type { Request } from "../engine/protocol";
import { linkTo } from "../state/link";
import { board } from "../state/work";
import { download } from "../ui/download";
import { useSubject } from "../ui/Panel";
import { Live } from "../ui/parts";

/** A button for each CSV file, and for the report. */
export function ReportFiles({ request }: { request: Request<"files"> | undefined }): JSX.Element {
  const status = useAnswer("files", request);
  return (
    <Live status={status}>
      <ul class="chips">
        {status.reply?.map(({ name, text }) => (
          <li>
            <button
              disabled={status.isBusy}
              aria-label={`Save ${name}`}
              onClick={() => download(name, text)}
            >
              ↓ {name}
            </button>
          </li>
        ))}
      </ul>
    </Live>
  );
}

export function saveBoard(): void {
  download(`${board.value.name}.toml`, board.value.toml);
}

export function Save(): JSX.Element {
  const subject = useSubject();
  const [link, setLink] = useState("");
  const [outcome, setOutcome] = useState("");

  useEffect(() => {
    let isLatest = true;
    setOutcome("");
    if (subject) void linkTo(subject.toml).then((made) => isLatest && setLink(made));
    return () => void (isLatest = false);
  }, [subject?.toml]);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(link);
      setOutcome("Copied.");
    } catch {
      setOutcome("The browser would not copy it. Select the link below, and copy that.");
    }
  }

  return (
    <>
      <p class="buttons">
        <button class="main" onClick={saveBoard}>
          Save the board
        </button>
        <button onClick={() => void copy()}>Copy a link</button>
        <span class="about" role="status">
          {outcome}
        </span>
      </p>
      <div class="field">
        <label for="link">The link, which has the whole board in it</label>
        <input
          id="link"
          readOnly
          value={link}
          aria-describedby="link-help"
          onFocus={(event) => event.currentTarget.select()}
        />
        <small id="link-help">
          If it does not open on another computer, paste it into any copy of this page.
        </small>
      </div>
      <p class="about">The figures, for a spreadsheet, and a report to share:</p>
      <ReportFiles request={subject} />
    </>
  );
}
