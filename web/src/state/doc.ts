// A doc is a board with all that is its own. This file has its shape, and the two forms in which it leaves the page.

import type { Player, SheetChoices } from "../engine/protocol";

/** What a board has beside its board file. */
export interface Own extends SheetChoices {
  /** The board file of the board that it is compared with, or nothing. */
  baseline: string;
  /** Whether the baseline is played by this board's players, at its pace. */
  shares_table: boolean;
  /** The class's games, as they were typed or pasted. */
  games: string;
  /** The turns to win of the games that were played on the page. */
  played: number[];
  /** How long its games are meant to take. */
  minutes: number;
  /** The list of questions, as it was typed or pasted. */
  list: string;
  /** Every seat that it has had, so that fewer players and then more loses no name. */
  known_players: Player[];
}

export interface Doc extends Own {
  id: string;
  /** The name in `toml`, which a list can show without reading that. */
  name: string;
  toml: string;
  /** When it was last changed, in milliseconds since 1970. */
  changed: number;
  /** Whether it is more than an example or a copy that nobody has touched. */
  has_work: boolean;
  /** Why it is kept apart from the list of boards, or nothing. */
  aside: string;
}

const FORMAT = 1;

const BLANK_OWN: Own = {
  title: "",
  paper: "a4",
  arrows: true,
  black_and_white: false,
  baseline: "",
  shares_table: true,
  games: "",
  played: [],
  minutes: 10,
  list: "",
  known_players: [],
};

const BLANK: Doc = {
  ...BLANK_OWN,
  id: "",
  name: "",
  toml: "",
  changed: 0,
  has_work: false,
  aside: "",
};

export function newId(): string {
  const parts = crypto.getRandomValues(new Uint32Array(2));
  return Array.from(parts, (part) => part.toString(36)).join("");
}

export function newDoc(parts: Partial<Doc>): Doc {
  return { ...BLANK, id: newId(), changed: Date.now(), ...parts };
}

function parsed(text: string): Record<string, unknown> | undefined {
  try {
    return Object(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** The blank, with each value of the right type that is given for it. */
function filled<Shape extends object>(blank: Shape, given: Record<string, unknown> = {}): Shape {
  const entries = Object.entries(blank).map(([key, usual]) => {
    const fits = given[key]?.constructor === usual.constructor;
    return [key, fits ? given[key] : usual];
  });
  return Object.fromEntries(entries);
}

export function toJson(doc: Doc): string {
  return JSON.stringify({ format: FORMAT, ...doc });
}

/** What a later version has added stays with the doc. Text that is damaged is kept whole, as a board that cannot be read. */
export function fromJson(text: string, id: string): Doc {
  const given = parsed(text);
  if (typeof given?.toml === "string") return { ...given, ...filled(BLANK, given), id };
  return { ...BLANK, id, name: "Could not be read", toml: text };
}

export function haveSameContents(a: Doc, b: Doc): boolean {
  return toBoardFile(a) === toBoardFile(b);
}

// One board leaves the page as a board file. What else it has goes in a comment on the last line, which the command passes over.

const MARK = "\n# For sim's page: ";

export function toBoardFile(doc: Doc): string {
  const own = Object.entries(BLANK_OWN)
    .map(([key, usual]) => [key, doc[key as keyof Own], usual])
    .filter(([, value, usual]) => JSON.stringify(value) !== JSON.stringify(usual));
  if (own.length === 0) return doc.toml;
  const json = JSON.stringify({ format: FORMAT, ...Object.fromEntries(own) });
  // A comment in TOML cannot hold this one character, which JSON leaves as it is.
  return `${doc.toml}${MARK}${json.replaceAll("\x7f", "\\u007f")}\n`;
}

export function ownOfBoardFile(text: string): Own {
  const line = text.split(MARK)[1]?.split("\n")[0];
  return filled(BLANK_OWN, parsed(line ?? ""));
}

// All the boards leave it as one JSON file.

export function toCollection(docs: Doc[]): string {
  return JSON.stringify({ sim_boards: FORMAT, boards: docs }, undefined, 1);
}

export function isCollection(text: string): boolean {
  return /^\s*\{\s*"sim_boards"/.test(text);
}

/** Nothing, if the file is damaged or is from a later version. */
export function fromCollection(text: string): Doc[] | undefined {
  const { sim_boards: format, boards } = parsed(text) ?? {};
  if (format !== FORMAT || !Array.isArray(boards)) return undefined;
  return boards.map((board) => fromJson(JSON.stringify(board), newId()));
}
