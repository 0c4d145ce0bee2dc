import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { DownloadAll } from "../frame/Notices";
import { lastBackup } from "../state/backup";
import { openDoc, putBack, remove } from "../state/boards";
import type { Doc } from "../state/doc";
import { askToOpen, sourceOf } from "../state/opening";
import { allDocs, discard } from "../state/shelf";
import { dialog } from "../state/view";
import { docId } from "../state/work";
import { Dialog } from "../ui/Dialog";
import { count } from "../ui/parts";
import { Thumbnail, useBoard } from "../ui/Thumbnail";
import { FilePicker } from "./Open";

function when(time: number): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

async function open({ id, toml }: Doc): Promise<void> {
  const refusal = await openDoc(id);
  // A board that cannot be read is shown as text, to be mended.
  if (refusal) askToOpen({ source: sourceOf(toml), refusal });
  else dialog.value = undefined;
}

function Card({ doc, onDelete }: { doc: Doc; onDelete(): void }): JSX.Element {
  const board = useBoard(doc.toml);
  return (
    <li aria-current={doc.id === docId.value}>
      <button class="card" onClick={() => void open(doc)}>
        <Thumbnail board={board} />
        <b dir="auto">{doc.name}</b>
        <small>{board && `${count(board.size, "square")}, ${when(doc.changed)}`}</small>
      </button>
      <button class="quiet" aria-label={`Delete ${doc.name}`} onClick={onDelete}>
        Delete
      </button>
    </li>
  );
}

function SetAside({ doc }: { doc: Doc }): JSX.Element {
  return (
    <li>
      <Thumbnail board={useBoard(doc.toml)} />
      <span>
        <b dir="auto">{doc.name}</b>
        <small>
          {doc.aside}. Last changed {when(doc.changed)}.
        </small>
      </span>
      <button aria-label={`Put back ${doc.name}`} onClick={() => putBack(doc.id)}>
        Put back
      </button>
      <button
        class="quiet"
        aria-label={`Remove ${doc.name} for good`}
        onClick={() => confirm(`Remove “${doc.name}” for good?`) && discard(doc.id)}
      >
        Remove for good
      </button>
    </li>
  );
}

export function MyBoards({ news }: { news?: string }): JSX.Element {
  const docs = allDocs();
  const aside = docs.filter((doc) => doc.aside);
  const [deletedId, setDeleted] = useState("");
  const deleted = aside.find((doc) => doc.id === deletedId);
  return (
    <Dialog title="My boards" isWide>
      <p class="buttons">
        <button class="main" onClick={() => (dialog.value = { kind: "new" })}>
          New board
        </button>
        <button onClick={() => askToOpen({})}>Open a file or a link</button>
      </p>
      {news && <p class="news">{news}</p>}
      <ul class="cards" aria-label="Your boards">
        {docs
          .filter((doc) => !doc.aside)
          .map((doc) => (
            <Card
              key={doc.id}
              doc={doc}
              onDelete={() => void remove(doc.id).then(() => setDeleted(doc.id))}
            />
          ))}
      </ul>
      {aside.length > 0 && (
        <>
          <h3>Deleted boards, and earlier versions</h3>
          <ul class="aside">
            {aside.map((doc) => (
              <SetAside key={doc.id} doc={doc} />
            ))}
          </ul>
        </>
      )}
      <h3>Keep them safe</h3>
      <p class="about">
        Boards are saved as you work, but only in this browser on this computer. They go if its data
        is cleared, in Safari after a week without a visit, and in Firefox if this page's file is
        moved. So after a good piece of work, and before a holiday, download them and keep the file
        somewhere else.{" "}
        {lastBackup.value
          ? `You last downloaded them on ${when(lastBackup.value)}.`
          : "You have never downloaded them."}
      </p>
      <p class="buttons">
        <DownloadAll />
        <FilePicker>Restore from that file</FilePicker>
      </p>
      <div class="floating" aria-live="polite">
        {deleted && (
          <div class="news">
            <p>“{deleted.name}” is deleted.</p>
            <button onClick={() => putBack(deleted.id)}>Undo</button>
          </div>
        )}
      </div>
    </Dialog>
  );
}
