// What is kept in the browser between visits, as text. Its storage may be full or forbidden, and then every use of it throws.

const PREFIX = "sim.";

/** Every tab shares the first, and each has its own of the second. */
type Place = "localStorage" | "sessionStorage";

function guarded<T>(place: Place, use: (storage: Storage) => T): T | undefined {
  try {
    return use(window[place]);
  } catch {
    return undefined;
  }
}

export function load(key: string, place: Place = "localStorage"): string | undefined {
  return guarded(place, (storage) => storage.getItem(PREFIX + key)) ?? undefined;
}

/** Returns whether it was kept. */
export function save(key: string, text: string, place: Place = "localStorage"): boolean {
  const isKept = guarded(place, (storage) => {
    storage.setItem(PREFIX + key, text);
    return true;
  });
  return isKept ?? false;
}

export function forget(key: string): void {
  guarded("localStorage", (storage) => storage.removeItem(PREFIX + key));
}

export function keysUnder(prefix: string): string[] {
  const all = guarded("localStorage", (storage) => Object.keys(storage)) ?? [];
  return all
    .filter((key) => key.startsWith(PREFIX + prefix))
    .map((key) => key.slice(PREFIX.length));
}
