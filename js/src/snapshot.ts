/** What Python sends: all that a client draws. The front end knows no rule of the game. */

import type { Catalogue } from "./language";
import type { Snapshot } from "./snapshot_types";

export type * from "./snapshot_types";

/** A card's name, such as "7H". */
export type Card = string;
/** A card in sight, "stock", "waste", "reserve 1", "row 1", or "slot 2 9" (row, then rank). */
export type PlaceName = string;
export type RanksBySuit = Record<string, number[]>;

/** The part of anywidget's model that is used here. */
export interface Model {
  get(name: "snapshot"): Snapshot;
  get(name: "labels"): Catalogue;
  get(name: string): unknown;
  set(name: string, value: unknown): void;
  save_changes(): void;
  send(message: unknown): void;
  on(event: string, callback: (message: unknown) => void): void;
  off(event: string, callback: (message: unknown) => void): void;
}

/** Sends what the person did. `revision` is that of the snapshot they acted on, if not the latest. */
export type Send = (action: string, value?: string, revision?: number) => void;
