/** What Python sends: all that a view draws. The front end knows no rule of the game. */

/** A card's name, such as "7H". */
export type Card = string;
/** A card in sight, "stock", "waste", "reserve 1", "row 1", or "slot 2 9" (row, then rank). */
export type SpotName = string;

export interface Tip {
  fits: boolean;
  slot: SpotName;
  /** The slot of the card that allows this one, or of the gap that blocks it. */
  cause: SpotName | null;
  text: string;
}

export interface Row {
  cards: Card[];
  /** The ranks that the row would take now. Empty without assist. */
  open: number[];
  text: string;
}

export interface Session {
  seed: string;
  preset: string;
  presets: Record<string, string>;
  length: number;
  seconds: number;
  running: boolean;
  tally: { played: number; won: number; streak: number };
}

export interface Course {
  title: string;
  text: string;
  goal: string;
  progress: string;
  steps: { title: string; done: boolean; current: boolean }[];
  choices: string[];
  /** The cards chosen so far, in a question that takes several. */
  picked: Card[] | null;
}

export interface Snapshot {
  revision: number;
  /** Changes whenever another deal comes onto the table. */
  deal: number;
  /** For each view, the serial number of its latest action that has been dealt with. */
  acks: Record<string, number>;
  status: "playing" | "won" | "lost";
  score: number;
  pass: string;
  moves: number;
  rules: string[];
  fanned: boolean;
  peek: boolean;
  /** Bottom first, with null for a face-down card. */
  reserves: (Card | null)[][];
  waste: { cards: Card[]; under: Card | null; count: number };
  stock: { open: boolean; card: Card | null; count: number; move: "draw" | "redeal" | null };
  rows: Row[];
  /** For each top card. Empty without assist. */
  tips: Record<Card, Tip>;
  marks: SpotName[];
  caption: string;
  message: { id: number; text: string; tone: "plain" | "good" | "bad"; refused: Card | null };
  /** The buttons to show, and whether each is enabled. */
  controls: Record<string, boolean>;
  notice?: string;
  session?: Session;
  course?: Course;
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
