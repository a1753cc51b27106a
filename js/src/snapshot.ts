/** What Python sends: all that a client draws. The front end knows no rule of the game. */

/** A card's name, such as "7H". */
export type Card = string;
/** A card in sight, "stock", "waste", "reserve 1", "row 1", or "slot 2 9" (row, then rank). */
export type PlaceName = string;
/** Python's None arrives as null, but in JupyterLite as undefined. */
export type None = null | undefined;

export interface Tip {
  fits: boolean;
  slot: PlaceName;
  /** The slot of the card that allows this one, or of the gap that blocks it. */
  cause: PlaceName | None;
  text: string;
}

export interface Row {
  cards: Card[];
  /** The ranks that the row would take now. Empty without assist. */
  open: number[];
  text: string;
}

export interface Waste {
  cards: Card[];
  under: Card | None;
  count: number;
}

export interface Stock {
  open: boolean;
  card: Card | None;
  count: number;
  move: "draw" | "redeal" | None;
}

export type RanksBySuit = Record<string, number[]>;

/** What a perfect memory would know. */
export interface Memory {
  /** For each suit's letter, the ranks that have never been seen. None hides the line. */
  unseen: RanksBySuit | None;
  /** When drawing three: the stock's packets, where they are known. */
  passes: Pass[];
}

export interface Pass {
  label: string;
  /** Each like "4C QC 5C", top card last, with "?" for a card that has not been seen. */
  packets: string[];
}

/** One option of a real choice. */
export interface Option {
  /** A card, wherever it lies, "draw" to go on through the stock, or in a review "wait". */
  card: Card | "draw" | "wait";
  /** The chance of a win in percent, once a hint, a review or an answer has told it. */
  chance: number | None;
  /** Whether it was the one chosen, in a review or an answered question. */
  played: boolean;
  /** In a review: whether this is what should have been played. */
  remedy: boolean;
}

/** A card of a chain, and how it waits for the next. The last has no link. */
export interface ChainStep {
  card: Card;
  link: "lies under" | "needs" | None;
}

export interface Message {
  id: number;
  text: string;
  tone: "plain" | "good" | "bad";
  refused: Card | None;
  /** The card or pile whose move lost the game. */
  blamed: PlaceName | None;
  /** Cards that wait for each other. */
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
  /** Once a game is over: how many moves came before each real choice. */
  decisions: number[];
  /** Those of them at which a clearly better option was passed over. */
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
  /** The cards chosen so far or given as the answer, in a question answered on the table. */
  picked: Card[] | None;
  /** The picked cards that were wrong. Empty until the answer has been marked. */
  wrong: Card[];
}

export interface Snapshot {
  revision: number;
  /** Changes whenever another deal comes onto the table. */
  deal: number;
  /** For each client, the serial number of its latest action that has been dealt with. */
  acks: Record<string, number>;
  /** More may follow: if nothing has in this many milliseconds, the client asks with "sync". */
  poll: number | None;
  status: "playing" | "won" | "lost";
  score: number;
  pass: string;
  moves: number;
  /** The rank that starts a row. */
  base: number;
  rules: string[];
  fanned: boolean;
  /** Whether the reserves lie face up, by the rules or for a review. */
  peek: boolean;
  /** Bottom first, with None for a face-down card. */
  reserves: (Card | None)[][];
  waste: Waste;
  stock: Stock;
  rows: Row[];
  /** For each top card. Empty without assist. */
  tips: Record<Card, Tip>;
  /** Where each playable card would land, so that it can start moving at once. Empty in a quiz. */
  landings: Record<Card, PlaceName>;
  memory: Memory | None;
  options: Option[];
  marks: PlaceName[];
  /** Those of the marks that a hint only names. They are drawn so as not to say "play this". */
  mentions: PlaceName[];
  caption: string;
  message: Message;
  /** The buttons to show, and whether each is enabled. */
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
  /** The points of chance given up for each unaided choice, like "3.4". Or "". */
  given_up: string;
  /** Like "12 of 15 (80%)": wins among the finished deals that could be won. Or "". */
  share: string;
}

export interface PastGame {
  id: string;
  when: string;
  seed: string;
  rules: string;
  outcome: "won" | "lost" | "unfinished";
  /** The points given up for each unaided choice, or why there is no such figure. */
  given_up: string;
  score: number;
  moves: number;
  time: string;
  help: string;
}

/** How well the person has chosen, over all their games. */
export interface Skill {
  /** The points of chance given up for each choice, like "3.4". "" if there is no choice yet. */
  figure: string;
  meaning: string;
  /** That figure in equal runs of choices, oldest first. Empty if there are too few. */
  trend: number[];
  trend_text: string;
}

/** One page of My games, newest first. */
export interface MyGames {
  /** Said above the lists, or in their place. */
  note: string;
  skill: Skill | None;
  /** How many games are still being scored. */
  unscored: number;
  records: RuleSetRecord[];
  games: PastGame[];
  page: number;
  pages: number;
}

/** What is sent to one client when it asks, since it may name hidden cards or be long. */
export interface Reply {
  /** The id of that client. Jupyter calls it a view. */
  view: string;
  code?: string;
  games?: MyGames;
}

/** The part of anywidget's model that is used here. */
export interface Model {
  get(name: "snapshot"): Snapshot;
  get(name: string): unknown;
  set(name: string, value: unknown): void;
  save_changes(): void;
  send(message: unknown): void;
  on(event: string, callback: (message: unknown) => void): void;
  off(event: string, callback: (message: unknown) => void): void;
}

/** Sends what the person did. `revision` is that of the snapshot they acted on, if not the latest. */
export type Send = (action: string, value?: string, revision?: number) => void;
