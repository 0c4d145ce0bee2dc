// Makes docs of what the first version of the page stored: one board, a shelf of earlier ones, and one time, baseline and list of games for them all.
//
// Its keys are left as they are, since a copy of that page may share this storage and still be in use.

import { newDoc } from "./doc";
import type { Doc } from "./doc";
import { builtIn, readBoard } from "./library";
import { shelve } from "./shelf";
import { keysUnder, load, save } from "./storage";

/** FNV-1a, by which a board that was taken in is known again. */
function fingerprint(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  }
  return hash.toString(36);
}

async function timed(toml: string, seconds: string): Promise<Partial<Doc>> {
  const { reply } = await readBoard(toml, { seconds: seconds.trim() || undefined });
  // A time that cannot be read must not cost the board.
  const board = reply?.board ?? (await readBoard(toml)).reply?.board;
  return { toml: board?.toml ?? toml, name: board?.name ?? "Could not be read" };
}

/** It took bare numbers for a list however they were laid out, where they may now be taken for columns. */
function asOneList(games: string): string {
  return /^[\d\s,;]*$/.test(games) ? (games.match(/\d+/g) ?? []).join(", ") : games;
}

/** Returns the doc, unless it was taken in on an earlier visit. */
async function takeIn(old: Partial<Doc>, seconds: string): Promise<Doc | undefined> {
  const id = fingerprint(JSON.stringify([old, seconds]));
  if (load(`taken.${id}`)) return undefined;
  const board = await timed(old.toml ?? "", seconds);
  const doc = newDoc({ ...old, ...board, id, has_work: true });
  if (doc.baseline) doc.baseline = (await timed(doc.baseline, seconds)).toml ?? "";
  if (shelve(doc)) save(`taken.${id}`, "yes");
  return doc;
}

/** Returns the doc of the board that was open, if that is new to this page. */
export async function migrate(): Promise<Doc | undefined> {
  const seconds = load("seconds") ?? "";
  for (const key of keysUnder("earlier.")) {
    const changed = Number(key.split(".")[1]) || 0;
    await takeIn({ toml: load(key), changed }, seconds);
  }
  const baseline = load("baseline") ?? "";
  const games = asOneList(load("games") ?? "");
  // It stored no board until one was changed, and showed the classic one.
  const toml = load("board");
  if (toml === undefined && !baseline && !games && !seconds) return undefined;
  const open = { toml: toml ?? builtIn("classic"), baseline, games };
  // It compared a baseline with the players that that had.
  return takeIn({ ...open, shares_table: !baseline }, seconds);
}
