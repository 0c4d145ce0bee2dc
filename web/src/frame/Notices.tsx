// Warnings and news, which stay in view beside the answer.

import type { JSX } from "preact";
import { downloadAll, isBackupDue, putOffBackup } from "../state/backup";
import { notice } from "../state/notices";
import type { Notice } from "../state/notices";
import { inTurn } from "../state/queue";
import { hasUnkept } from "../state/shelf";
import { edit, shown } from "../state/work";
import { sentence } from "../ui/parts";

function News({ words, action }: Notice): JSX.Element {
  const dismiss = (): void => void (notice.value = undefined);
  function act(): void {
    dismiss();
    action?.run();
  }
  return (
    <div class="news">
      <p>{words.map(sentence).join(" ")}</p>
      {action && <button onClick={act}>{action.words}</button>}
      <button onClick={dismiss}>All right</button>
    </div>
  );
}

export function DownloadAll(): JSX.Element {
  return <button onClick={() => void inTurn(downloadAll)}>Download all boards</button>;
}

function Keeping(): JSX.Element | null {
  if (hasUnkept()) {
    return (
      <div class="warning">
        <p>This browser's storage is full or forbidden, so your work will go when this tab does.</p>
        <DownloadAll />
      </div>
    );
  }
  if (!isBackupDue.value) return null;
  return (
    <div class="news">
      <p>Your boards are only in this browser, which can forget them. It is wise to keep a file.</p>
      <DownloadAll />
      <button onClick={putOffBackup}>Later</button>
    </div>
  );
}

export function Notices({ warnings }: { warnings: string[] | false | undefined }): JSX.Element {
  const { remedy } = shown.value;
  const all = [...shown.value.warnings, ...(warnings || [])];
  return (
    <div class="notices" aria-live="polite">
      {notice.value && <News {...notice.value} />}
      {all.length > 0 && (
        <div class="warning" tabindex={0}>
          <p>{all.map(sentence).join(" ")}</p>
          {remedy && <button onClick={() => void edit(remedy.edits)}>{remedy.words}</button>}
        </div>
      )}
      <Keeping />
    </div>
  );
}
