// Downloading every board, and knowing when that is wise: a browser may forget what it keeps.

import { signal } from "@preact/signals";
import { download } from "../ui/download";
import { toCollection } from "./doc";
import { allDocs } from "./shelf";
import { load, save } from "./storage";

/** About a quarter of an hour's work. */
const MANY_CHANGES = 40;
/** Safari forgets after seven days, so the advice comes well before that. */
const LONG_AGO_MS = 2 * 24 * 3600 * 1000;

function storedNumber(key: string): number {
  return Number(load(`backup.${key}`)) || 0;
}

function isDue(): boolean {
  const changes = storedNumber("changes");
  const age = Date.now() - storedNumber("first-change");
  return changes >= MANY_CHANGES || (changes > 0 && age > LONG_AGO_MS);
}

export const isBackupDue = signal(isDue());
/** When all the boards were last downloaded, or 0. */
export const lastBackup = signal(storedNumber("time"));

export function countChange(): void {
  const changes = storedNumber("changes");
  if (changes === 0) save("backup.first-change", String(Date.now()));
  save("backup.changes", String(changes + 1));
  isBackupDue.value = isDue();
}

export function putOffBackup(): void {
  save("backup.changes", "0");
  isBackupDue.value = false;
}

export function downloadAll(): void {
  const day = new Date().toISOString().slice(0, 10);
  download(`Snakes and Ladders boards ${day}.json`, toCollection(allDocs()));
  lastBackup.value = Date.now();
  save("backup.time", String(lastBackup.value));
  putOffBackup();
}
