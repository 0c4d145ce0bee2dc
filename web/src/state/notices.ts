// What the page has to tell the user about the last thing that happened.

import { signal } from "@preact/signals";

export interface Notice {
  words: string[];
  action?: { words: string; run(): void };
}

/** It goes when it is dismissed, or when the board is next changed. */
export const notice = signal<Notice | undefined>(undefined);
