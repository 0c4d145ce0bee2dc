// The boards that others have replaced. They stay until their owner removes them.

import { signal } from "@preact/signals";
import { forget, keysUnder, load, save } from "./storage";

export interface Shelved {
  key: string;
  name: string;
  time: number;
  toml: string;
}

const PREFIX = "earlier.";

function stored(): Shelved[] {
  return keysUnder(PREFIX).map((key) => {
    const [time = "", ...name] = key.slice(PREFIX.length).split(".");
    return { key, name: name.join("."), time: Number(time), toml: load(key) ?? "" };
  });
}

/** Newest first. It also has those that the browser would not keep. */
export const shelf = signal<Shelved[]>([]);

/** Takes in what other tabs have shelved. */
export function refreshShelf(): void {
  const byKey = new Map([...shelf.peek(), ...stored()].map((item) => [item.key, item]));
  shelf.value = [...byKey.values()].toSorted((a, b) => b.time - a.time);
}

/** Returns whether the browser has kept it. */
export function shelve(name: string, toml: string): boolean {
  refreshShelf();
  const time = Date.now();
  let item = shelf.peek().find((other) => other.toml === toml);
  if (!item) {
    item = { key: `${PREFIX}${time}.${name}`, name, time, toml };
    shelf.value = [item, ...shelf.peek()];
  }
  return save(item.key, toml);
}

export function discard(item: Shelved): void {
  forget(item.key);
  shelf.value = shelf.peek().filter((other) => other !== item);
}
