// Puts changes in order. An edit waits for the library, and would otherwise land on top of an undo or another board that came after it.

/** For each number that is still being typed, what commits it at once. */
export const beingTyped = new Set<() => void>();

let last: Promise<unknown> = Promise.resolve();

export function commitWhatIsTyped(): void {
  for (const commit of beingTyped) {
    beingTyped.delete(commit);
    commit();
  }
}

/** Makes a change after all that came before it, those still being typed included. */
export function inTurn<Result>(change: () => Result | Promise<Result>): Promise<Result> {
  commitWhatIsTyped();
  const done = last.then(change);
  last = done.catch(() => {});
  return done;
}
