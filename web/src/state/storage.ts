// What is kept in the browser between visits. Each item is plain text under a key of its own, so that one which is damaged costs no other.

import { signal } from "@preact/signals";

const PREFIX = "sim.";

/** The browser is full, or forbids this page to keep anything. */
export const hasStorageFailed = signal(false);

function guarded<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    hasStorageFailed.value = true;
    return undefined;
  }
}

export function load(key: string): string | undefined {
  return guarded((storage) => storage.getItem(PREFIX + key)) ?? undefined;
}

/** Returns whether it was kept. */
export function save(key: string, text: string): boolean {
  const isKept = guarded((storage) => {
    storage.setItem(PREFIX + key, text);
    return true;
  });
  return isKept ?? false;
}

export function forget(key: string): void {
  guarded((storage) => storage.removeItem(PREFIX + key));
}

export function keysUnder(prefix: string): string[] {
  const all = guarded((storage) => Object.keys(storage)) ?? [];
  return all
    .filter((key) => key.startsWith(PREFIX + prefix))
    .map((key) => key.slice(PREFIX.length));
}
