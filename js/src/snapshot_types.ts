// Made by `python -m tests.notebook.typescript`. Do not edit it: the source, which explains each
// field, is osmosis_widget/notebook/snapshot_types.py.

/** Python's None arrives as null, but in JupyterLite as undefined. */
export type None = null | undefined;

export interface Tip {
  fits: boolean;
  slot: string;
  cause: string | None;
  text: string;
}

export interface Row {
  cards: string[];
  open: number[];
  text: string;
}

export interface Waste {
  cards: string[];
  under: string | None;
  count: number;
}

export interface Stock {
  open: boolean;
  card: string | None;
  count: number;
  move: string | None;
}

export interface Pass {
  label: string;
  packets: string[];
}

export interface Memory {
  unseen: Record<string, number[]> | None;
  passes: Pass[];
}

export interface Option {
  card: string;
  chance: number | None;
  played: boolean;
  remedy?: boolean;
}

export interface ChainStep {
  card: string;
  link: string | None;
}

export interface Message {
  id: number;
  text: string;
  tone: "plain" | "good" | "bad";
  refused: string | None;
  blamed: string | None;
  chain: ChainStep[];
}

export interface Tally {
  played: number;
  won: number;
  streak: number;
}

export interface Session {
  seed: string;
  preset: string;
  presets: Record<string, string>;
  length: number;
  seconds: number;
  running: boolean;
  tally: Tally;
  choices: number[];
  costly: number[];
}

export interface Step {
  title: string;
  done: boolean;
  current: boolean;
}

export interface Course {
  title: string;
  text: string;
  goal: string;
  progress: string;
  steps: Step[];
  choices: string[];
  picked: string[] | None;
  wrong: string[];
}

export interface Snapshot {
  pass: string;
  score: number;
  base: number;
  rules: string[];
  fanned: boolean;
  peek: boolean;
  reserves: (string | None)[][];
  waste: Waste;
  stock: Stock;
  rows: Row[];
  tips: Record<string, Tip>;
  landings: Record<string, string>;
  memory: Memory | None;
  revision: number;
  deal: number;
  acks: Record<string, number>;
  poll: number | None;
  status: "playing" | "won" | "lost";
  ending: string;
  moves: number;
  options: Option[];
  marks: string[];
  mentions: string[];
  caption: string;
  message: Message;
  controls: Record<string, boolean>;
  notice: string;
  session?: Session;
  course?: Course;
}

export interface RuleSetRecord {
  rules: string;
  played: number;
  won: number;
  streak: number;
  longest: number;
  given_up: string;
  share: string;
}

export interface PastGame {
  id: string;
  when: string;
  seed: string;
  rules: string;
  outcome: "won" | "lost" | "unfinished";
  given_up: string;
  score: number;
  moves: number;
  time: string;
  help: string;
}

export interface Skill {
  figure: string;
  meaning: string;
  trend: number[];
  trend_text: string;
}

export interface MyGames {
  note: string;
  skill: Skill | None;
  unscored: number;
  records: RuleSetRecord[];
  games: PastGame[];
  page: number;
  pages: number;
}

export interface Reply {
  view: string;
  code?: string;
  link?: string;
  challenge?: string;
  games?: MyGames;
}
