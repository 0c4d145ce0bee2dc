// What can be asked of the library, and what it answers. web/engine/ is the other side.

export interface Problem {
  line?: number | null;
  cause: string;
  remedy: string;
}

/** Why something was not done. */
export interface Refusal {
  problems: Problem[];
  may_read_as?: string | null;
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

export interface Jump {
  kind: "snake" | "ladder";
  from: number;
  to: number;
  label: string | null;
  to_label: string | null;
  chance: string;
}

/** A board that the library has checked. `toml` is the whole of it, and the rest is for show. */
export interface Board {
  toml: string;
  name: string;
  about: string;
  warnings: string[];
  values: Record<string, string>;
  jumps: Jump[];
  special: { at: number; miss: number; again: boolean; label: string | null }[];
  players: { name: string; at: number | null }[];
  map: BoardMap;
}

export type Edit =
  | { change: "setting"; key: string; value: string }
  | { change: "add_jump"; from: string; to: string }
  | { change: "remove_jump"; at: number }
  | {
      change: "jump";
      at: number;
      key: "from" | "to" | "label" | "to_label" | "chance";
      value: string;
    }
  | { change: "square"; at: number; key: "miss" | "again" | "label"; value: string }
  | { change: "player"; at: number; key: "name" | "colour" | "at"; value: string };

export interface Setting {
  key: string;
  help: string;
  is_rule: boolean;
  form: { kind: "switch" | "number" | "list" | "text" } | { kind: "choice"; words: string[] };
}

export interface Catalogue {
  boards: { name: string; text: string }[];
  settings: Setting[];
  shapes: { name: string; meaning: string }[];
  quantities: { name: string; meaning: string }[];
  papers: string[];
  combinations: string[];
  style: string;
  kernel: string;
}

export interface Subject {
  toml: string;
  seconds: string;
}

/** An empty seed is made from the random number. */
export interface Seed {
  seed: string;
  random: number;
}

export interface Reading {
  read_as?: string;
  number?: number;
  size?: string;
}

export interface Figures {
  headline: string;
  caveats: string[];
  fairness: string | null;
  view: View;
}

export interface Sample {
  share: number;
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

export interface Story {
  seed: string;
  opening: number[];
  moves: { seat: number; via: number | null; squares: number[]; words: string }[];
  closing: string;
}

/** Each question, with its request and its reply. Progress has the shape of the reply. */
export interface Questions {
  catalogue: [object, Catalogue];
  open: [{ name: string } & Reading, { boards: number; board?: Board; notes?: string[] }];
  edit: [{ toml: string; edit: Edit }, Board];
  figures: [Subject, Figures];
  simulate: [Subject & Seed & { games: string }, Sample];
  impact: [Subject, View];
  squares: [Subject, View];
  race: [Subject & Seed, View];
  compare: [Subject & { baseline: string }, View];
  design: [
    Subject &
      Seed & {
        keeps_jumps: boolean;
        snakes: string;
        ladders: string;
        length: string;
        bounds: Wish[];
      },
    { board: Board; view: View },
  ];
  verify: [Subject & { games: string }, View];
  play: [Subject & Seed, Story];
  sheet: [
    { toml: string; paper: string; title: string; arrows: boolean; black_and_white: boolean },
    string,
  ];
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

export type ToWorker = { module: WebAssembly.Module } | { request: string; file: Uint8Array };
export type FromWorker = { progress: string } | { answer: string } | { crashed: true };

export function refusal(cause: string, remedy: string): Refusal {
  return { problems: [{ cause, remedy }] };
}

export function seedOf(seed: string): Seed {
  return { seed, random: Math.floor(Math.random() * 2 ** 32) };
}
