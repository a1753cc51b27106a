/** The little that loading must know of a journal's lines. docs/development/formats.md has the rest. */

import { withLinesOf } from "../journal_mirror";

export const NEWEST_FORMAT = 2;

const HEADING = /^[ \t]*\{ *"journal": *"osmosis", *"format": *(\d+) *\}/gm;

/** The format that each heading gives. A text without one is not a journal. */
export const formatsOf = (text: string): number[] =>
  [...text.matchAll(HEADING)].map((heading) => Number(heading[1]));

export const unreadableLines = (text: string): number =>
  linesOf(text).filter((line) => !recordIn(line)).length;

/**
 * Whether the journal holds play that the other lacks. Merely opening a table writes its deal,
 * which is nobody's work.
 */
export function hasPlayBeyond(journal: string, other: string): boolean {
  const known = new Set(linesOf(other));
  return linesOf(journal).some((line) => !known.has(line) && isPlay(line));
}

export function joined(stored: string, loaded: string): string {
  // In format 1 the order of the lines matters, and one that is repeated counts each time.
  if (formatsOf(stored).includes(1) || formatsOf(loaded).includes(1)) {
    if (stored.includes(loaded)) return stored;
    return hasPlayBeyond(stored, "") && !loaded.includes(stored)
      ? `${stored.trimEnd()}\n${loaded}`
      : loaded;
  }
  // A deal that was only opened here is the latest, and would be resumed in place of the pupil's.
  return hasPlayBeyond(stored, loaded) ? withLinesOf(stored, loaded) : loaded;
}

const linesOf = (text: string) => text.split("\n").filter((line) => line.trim());

function recordIn(line: string): object | undefined {
  try {
    const value = JSON.parse(line);
    return value instanceof Object ? value : undefined;
  } catch {
    return undefined;
  }
}

/** A step, a game with moves, a lesson or an answer. */
function isPlay(line: string): boolean {
  const record = recordIn(line) ?? {};
  const hasMoves = "moves" in record && record.moves !== "";
  return Array.isArray(record) || hasMoves || "lesson" in record || "question" in record;
}
