/** What notebook/replay.py writes into a replay's page. */

import type { Catalogue } from "../language";
import type { Snapshot } from "../snapshot";

/** One entry of the snapshot, through the whole game. */
interface Track {
  /** Each value that it ever has, once. */
  values: unknown[];
  /** For each position, which of the values it has. Empty if there is only one. */
  order: number[];
}

export interface Recording {
  labels: Catalogue;
  /** The name of the rule set. */
  title: string;
  /** The number of moves. There is a position before each, and one at the end. */
  length: number;
  /** The positions that remain when draws are skipped, in order. */
  stops: number[];
  /** The positions of the real choices, and of those that were costly. */
  choices: number[];
  costly: number[];
  tracks: Record<string, Track>;
}

export function snapshotAt({ tracks }: Recording, moves: number): Snapshot {
  const entries = Object.entries(tracks).map(([name, { values, order }]) => {
    return [name, values[order[moves] ?? 0]];
  });
  return { ...Object.fromEntries(entries), moves };
}

/** The position one step forward or back. At either end of the game it stays where it is. */
export function stepFrom(recording: Recording, from: number, by: 1 | -1, skipsDraws: boolean) {
  const { stops, length } = recording;
  if (!skipsDraws) return Math.max(0, Math.min(from + by, length));
  const next = by > 0 ? stops.find((at) => at > from) : stops.filter((at) => at < from).at(-1);
  return next ?? from;
}
