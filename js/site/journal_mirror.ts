/**
 * Keeps two copies of the front page's journal the same: Python's, which is in memory, and the
 * browser's stored one, which the notebooks and My work use.
 *
 * A journal is a set of lines, so each copy gains the lines that only the other has. That loses
 * nothing when a notebook or a second tab writes too.
 */

import { updateStoredFile } from "./storage";

/** The same file as in play.ipynb and learn.ipynb. */
export const JOURNAL = "my-journal.jsonl";

const MERGE_AGAIN_AFTER_MS = 3000;

/** The part of Pyodide's file system that is used here. */
interface FileSystem {
  analyzePath(path: string): { exists: boolean };
  stat(path: string): { size: number };
  readFile(path: string, options: { encoding: "utf8" }): string;
  writeFile(path: string, text: string): void;
}

export class JournalMirror {
  /** The size of Python's copy at the last merge. */
  private mergedSize = 0;
  private timer = 0;

  constructor(
    private readonly files: FileSystem,
    private readonly onMerged: (isKept: boolean) => void,
  ) {}

  /** Stores what Python has written since the last merge, if anything. */
  async store(): Promise<void> {
    if (this.size() === this.mergedSize) return;
    await this.merge();
    // A notebook writes the file back whole, so one that was writing too may drop these lines.
    this.mergeLater();
  }

  async merge(): Promise<void> {
    this.mergedSize = this.size();
    try {
      await updateStoredFile(JOURNAL, (stored) => {
        const own = this.size() ? this.files.readFile(JOURNAL, { encoding: "utf8" }) : "";
        const gained = withLinesOf(own, stored);
        if (gained !== own) this.files.writeFile(JOURNAL, gained);
        this.mergedSize = this.size();
        return withLinesOf(stored, own);
      });
      this.onMerged(true);
    } catch (error) {
      console.error(error);
      this.onMerged(false);
      this.mergeLater();
    }
  }

  private mergeLater(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.merge(), MERGE_AGAIN_AFTER_MS);
  }

  private size(): number {
    return this.files.analyzePath(JOURNAL).exists ? this.files.stat(JOURNAL).size : 0;
  }
}

/** The text, followed by the lines of the other that it lacks. */
export function withLinesOf(text: string, other: string): string {
  if (other.startsWith(text)) return other;
  const known = new Set(text.split("\n"));
  const missing = other.split("\n").filter((line) => line && !known.has(line));
  if (!missing.length) return text;
  return `${text}${text.endsWith("\n") ? "" : "\n"}${missing.join("\n")}\n`;
}
