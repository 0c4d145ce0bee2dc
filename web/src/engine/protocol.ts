// What can be asked of the library, and what it answers. web/engine/ is the other side.

export interface Problem {
  line?: number | null;
  cause: string;
  remedy: string;
}

/** A remedy, with the words for its button. */
export interface Offer {
  cause: string | null;
  words: string;
  edits: Edit[];
}

/** Why something was not done. */
export interface Refusal {
  problems: Problem[];
  may_read_as?: string | null;
  /** Edits that do what was asked, and make room for it. */
  offer?: Offer | null;
}

export interface Picture {
  name: string;
  title: string;
  caption: string;
  svg: string;
}

/** A report's parts. The library has escaped every text in `figures` and `svg`. */
export interface View {
  answer: string[];
  about: string[];
  figures: string;
  pictures: Picture[];
}

export type Point = [x: number, y: number];

export interface MapSquare {
  square: number;
  corner: Point;
  anchor: Point;
  is_trap: boolean;
}

export interface BoardMap {
  body: string;
  width: number;
  height: number;
  side: number;
  squares: MapSquare[];
  colours: string[];
}

export interface Effect {
  kind: "stay" | "again" | "undo" | "miss" | "forward" | "back";
  amount?: number;
}

/** What comes of a question. `percent` is how often it is answered correctly. */
export interface Terms {
  right: Effect;
  wrong: Effect;
  wrong_at_ladder: Effect;
  percent: number;
  seconds: number;
}

/** What a square and a jump have in common. Either is a question if it has terms. */
export interface Worded {
  label: string | null;
  answer: string | null;
  seconds: number;
  terms: Terms | null;
}

export interface Jump extends Worded {
  kind: "snake" | "ladder";
  from: number;
  to: number;
  to_label: string | null;
  optional: boolean;
}

export interface Special extends Worded {
  at: number;
  effect: Effect;
  /** Its effect is what a wrong answer costs at the ladder that starts here. */
  is_of_ladder: boolean;
}

export interface Player {
  name: string;
  colour: string | null;
  at: number | null;
}

export interface Dice {
  /** Of each die. */
  sides: number[];
  faces: number[];
  weights: number[];
  combine: string;
  /** What a roll can be. */
  values: number[];
}

export type RuleValue = boolean | number | string | null | (number | string)[];

/** A board that the library has checked. `toml` is the whole of it, and the rest is for show. */
export interface Board {
  toml: string;
  name: string;
  warnings: string[];
  /** What would do away with its traps. */
  remedy: Offer | null;
  size: number;
  columns: number;
  seconds: number;
  rules: Record<string, RuleValue>;
  dice: Dice;
  jumps: Jump[];
  special: Special[];
  players: Player[];
  map: BoardMap;
}

export type Part =
  | { key: "label" | "to_label" | "answer"; value: string }
  | { key: "optional"; value: boolean }
  | { key: "asks"; value: Terms | null }
  | { key: "effect" | "wrong" | "wrong_at_ladder"; value: Effect }
  | { key: "percent" | "seconds"; value: number };

export interface DicePart {
  key: "count" | "sides" | "die" | "face" | "weight";
  at?: number;
  value: number;
}

export type Edit =
  | { change: "name"; name: string }
  | { change: "setting"; key: string; value: string }
  | { change: "dice"; part: DicePart }
  | { change: "players"; count: number; known: Player[] }
  | { change: "player"; seat: number; player: Partial<Player> }
  | { change: "add_jump"; from: number; to: number; kind?: Jump["kind"] }
  | { change: "move_jump"; at: number; from: number; to: number }
  | { change: "remove_jump" | "clear_square"; at: number }
  | { change: "jump" | "square"; at: number; part: Part }
  | { change: "questions"; part: Part }
  | { change: "spread"; list: string; on_ladders: boolean; terms: Terms }
  | { change: "layout"; toml: string }
  | { change: "trim" };

/** A house rule, in the words that people use for it. */
export interface Rule {
  key: string;
  label: string;
  sayings: string[];
  form: { kind: "switch" | "number" | "list" } | { kind: "choice"; words: string[] };
}

export interface Catalogue {
  boards: { name: string; text: string }[];
  rules: Rule[];
  shapes: { name: string; meaning: string }[];
  quantities: { name: string; meaning: string }[];
  papers: string[];
  /** Those of a new question. */
  terms: Terms;
  style: string;
  kernel: string;
}

export interface Subject {
  toml: string;
}

/** An empty seed is made from the random number. */
export interface Seed {
  seed: string;
  random: number;
}

/** How to read a file. `size` and `seconds` serve where it does not give them. */
export interface Reading {
  read_as?: string;
  number?: number;
  size?: string;
  seconds?: string;
}

/** The share of games that end in each `step` minutes. */
export interface Curve {
  step: number;
  shares: number[];
  p90: number;
}

export interface Figures {
  /** The start of a sentence that ends "for 4 players". */
  lead: string;
  most_games: string | null;
  method: string | null;
  turns: string;
  /** The turns to win of eight games in ten. */
  usual_turns: [least: number, most: number] | null;
  warnings: string[];
  curve: Curve | null;
  fairness: string[] | null;
  view: View;
}

export interface Sample {
  is_complete: boolean;
  seconds: number;
  seed: string;
  run: string;
  view: View;
}

export interface Wish {
  name: string;
  side: string;
  limit: string;
}

export interface Brief {
  /** What becomes of the snakes and ladders that the board has. */
  own_jumps: string;
  snakes: number;
  ladders: number;
  minutes?: number;
  wishes: Wish[];
}

export type Action = "roll" | "right" | "wrong" | "luck" | "finish";

/** Where a game stands. Seats are counted from 0. */
export interface Scene {
  map: BoardMap;
  names: string[];
  /** How many are thrown. */
  dice: number;
  squares: number[];
  /** The seat that the latest action moved, and the squares that its token passed through. */
  mover?: number;
  steps: number[];
  roll?: number | null;
  words: string[];
  question?: { text: string | null; answer: string | null; if_right: string; if_wrong: string };
  next?: number | null;
  is_to_roll?: boolean;
  closing?: string | null;
  turns_to_win?: number | null;
}

export interface SheetChoices {
  paper: string;
  title: string;
  arrows: boolean;
  black_and_white: boolean;
}

/** Each question, with its request and its reply. */
export interface Questions {
  catalogue: [object, Catalogue];
  open: [{ name: string } & Reading, { boards: number; board?: Board; notes?: string[] }];
  edit: [Subject & { edits: Edit[] }, Board];
  read_questions: [{ list: string }, { question: string; answer: string }[]];
  answer: [Subject, Figures];
  costliest_snake: [Subject, string];
  simulate: [Subject & Seed & { games: string }, Sample];
  impact: [Subject, View];
  squares: [Subject, View];
  race: [Subject, View];
  compare: [Subject & { baseline: string; shares_table: boolean }, View];
  design: [Subject & Seed & Brief, { board: Board; view: View; advice?: string | null }];
  verify: [Subject & { games: string; played: number[] }, View];
  play: [Subject & Seed & { actions: Action[] }, Scene];
  sheet: [Subject & SheetChoices, string[]];
  files: [Subject & { run?: string }, { name: string; text: string }[]];
}

export type Question = keyof Questions;
export type Request<Q extends Question> = Questions[Q][0];
export type Reply<Q extends Question> = Questions[Q][1];

/** An answer has neither part if it was stopped. */
export interface Answer<Q extends Question> {
  reply?: Reply<Q>;
  refusal?: Refusal;
}

/** Either a reply to show for now, or the share of the work that is done, if that is known. */
export interface Progress<Q extends Question> {
  reply?: Reply<Q>;
  share?: number | null;
}

export type ToWorker = { module: WebAssembly.Module } | { request: string; file: Uint8Array };
export type FromWorker = { progress: string } | { answer: string } | { crashed: true };

export function refusal(cause: string, remedy: string): Refusal {
  return { problems: [{ cause, remedy }] };
}

export function seedOf(seed: string): Seed {
  return { seed, random: Math.floor(Math.random() * 2 ** 32) };
}
