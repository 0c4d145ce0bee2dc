// Every doc that the browser keeps. Each is under a key of its own, so that one which is damaged costs no other.

import { signal } from "@preact/signals";
import { fromJson, toJson } from "./doc";
import type { Doc } from "./doc";
import { forget, keysUnder, load, save } from "./storage";

const PREFIX = "doc.";

/** The docs that the browser would not keep. They last as long as the tab, and can be downloaded. */
const unkept = new Map<string, Doc>();

/** It changes whenever the shelf does. */
const version = signal(0);

export function shelfHasChanged(): void {
  version.value++;
}

/** The doc as it is stored, for telling whether another tab has changed it. */
export function storedText(id: string): string | undefined {
  return load(PREFIX + id);
}

export function find(id: string): Doc | undefined {
  const text = storedText(id);
  return unkept.get(id) ?? (text === undefined ? undefined : fromJson(text, id));
}

/** Newest first. A component that calls this is drawn again when the shelf changes. */
export function allDocs(): Doc[] {
  void version.value;
  const stored = keysUnder(PREFIX).map((key) => key.slice(PREFIX.length));
  const ids = new Set([...stored, ...unkept.keys()]);
  return [...ids].flatMap((id) => find(id) ?? []).toSorted((a, b) => b.changed - a.changed);
}

export function listedDocs(): Doc[] {
  return allDocs().filter((doc) => !doc.aside);
}

export function hasUnkept(): boolean {
  void version.value;
  return unkept.size > 0;
}

/** Returns whether the browser has kept it. */
export function shelve(doc: Doc): boolean {
  const isKept = save(PREFIX + doc.id, toJson(doc));
  if (isKept) unkept.delete(doc.id);
  else unkept.set(doc.id, doc);
  shelfHasChanged();
  return isKept;
}

export function discard(id: string): void {
  forget(PREFIX + id);
  forget(`game.${id}`);
  unkept.delete(id);
  shelfHasChanged();
}

/** The name, with a number after it if a board has it already. */
export function freeName(name: string): string {
  const taken = new Set(listedDocs().map((doc) => doc.name));
  let free = name;
  for (let number = 2; taken.has(free); number++) free = `${name} (${number})`;
  return free;
}
