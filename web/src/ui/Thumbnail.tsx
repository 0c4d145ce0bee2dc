import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Engine } from "../engine/engine";
import type { Board } from "../engine/protocol";

/** A long list of boards must not hold up an edit, so it has a worker of its own. */
const engine = new Engine();

export function pictureAddress(svg: string): string {
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

/** The board in a board file, once it has been read. */
export function useBoard(toml: string): Board | undefined {
  const [board, setBoard] = useState<Board | undefined>(undefined);
  useEffect(() => {
    const file = new TextEncoder().encode(toml);
    void engine.ask("open", { name: "" }, { file }).then(({ reply }) => setBoard(reply?.board));
  }, [toml]);
  return board;
}

export function Thumbnail({ board }: { board: Board | undefined }): JSX.Element {
  if (!board) return <span class="thumbnail" />;
  const { width, height, body } = board.map;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" font-family="Arial, Helvetica, sans-serif">${body}</svg>`;
  return <img class="thumbnail" alt="" src={pictureAddress(svg)} />;
}
