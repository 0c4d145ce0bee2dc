// What is in view. None of it is stored.

import { signal } from "@preact/signals";
import type { Opening } from "./opening";
import { docId } from "./work";

export const TABS = ["Build", "Rules", "Questions", "Results", "Play", "Improve"] as const;
export type Tab = (typeof TABS)[number];
export const tab = signal<Tab>("Build");

export type DialogShown =
  | { kind: "boards"; news?: string }
  | { kind: "open"; opening: Opening }
  | { kind: "new" | "print" | "share" };
export const dialog = signal<DialogShown | undefined>(undefined);

/** The square whose details are open, and the start of a jump that was pointed at on its way over it. */
export const selected = signal<{ square: number; jump?: number } | undefined>(undefined);

export type Tool = "snake" | "ladder" | "question" | "miss" | "words";
/** What the next tap on the board puts there. A jump takes two taps, and `from` is the first. */
export const tool = signal<{ kind: Tool; from?: number } | undefined>(undefined);

/** Whether the game fills the screen. */
export const isProjecting = signal(false);

export function showTab(next: Tab): void {
  tab.value = next;
  selected.value = undefined;
  tool.value = undefined;
}

docId.subscribe(() => showTab(tab.peek()));
