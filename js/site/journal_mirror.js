/**
 * Keeps two copies of a journal the same: Python's, which is in memory, and the browser's stored
 * one, which the notebooks and the hand-in use.
 *
 * A journal is a set of lines, so each copy gains the lines that only the other has. That loses
 * nothing when a notebook or a second tab writes too.
 */

import { updateStoredFile } from "./jupyterlite.js";

const CHECK_EVERY_MS = 50;
const MERGE_AGAIN_AFTER_MS = 3000;

/**
 * The part of Pyodide's file system that is used here.
 *
 * @typedef {object} FileSystem
 * @property {(path: string) => {exists: boolean}} analyzePath
 * @property {(path: string) => {size: number}} stat
 * @property {(path: string, options: {encoding: "utf8"}) => string} readFile
 * @property {(path: string, text: string) => void} writeFile
 */

export class JournalMirror {
  #files;
  #name;
  #onMerged;
  /** The size of Python's copy at the last merge. */
  #mergedSize = 0;
  #mergeAgainAt = Infinity;

  /**
   * @param {FileSystem} files
   * @param {string} name
   * @param {(isKept: boolean) => void} onMerged
   */
  constructor(files, name, onMerged) {
    this.#files = files;
    this.#name = name;
    this.#onMerged = onMerged;
    this.#mergeAfterEachWrite();
  }

  /** Returns whether the browser has kept the result. */
  async merge() {
    this.#mergedSize = this.#size();
    let isKept = true;
    try {
      await updateStoredFile(this.#name, (stored) => {
        const own = this.#size() ? this.#files.readFile(this.#name, { encoding: "utf8" }) : "";
        const gained = withLinesOf(own, stored);
        if (gained !== own) this.#files.writeFile(this.#name, gained);
        this.#mergedSize = this.#size();
        return withLinesOf(stored, own);
      });
    } catch (error) {
      console.error(error);
      isKept = false;
    }
    this.#onMerged(isKept);
    return isKept;
  }

  async #mergeAfterEachWrite() {
    const hasChanged = this.#size() !== this.#mergedSize;
    if (hasChanged || Date.now() > this.#mergeAgainAt) {
      const isKept = await this.merge();
      // A notebook writes the file back whole, so one that was writing too may drop these lines.
      this.#mergeAgainAt = hasChanged || !isKept ? Date.now() + MERGE_AGAIN_AFTER_MS : Infinity;
    }
    setTimeout(() => this.#mergeAfterEachWrite(), CHECK_EVERY_MS);
  }

  #size() {
    return this.#files.analyzePath(this.#name).exists ? this.#files.stat(this.#name).size : 0;
  }
}

/**
 * The text, followed by the lines of the other that it lacks.
 *
 * @param {string} text
 * @param {string} other
 */
export function withLinesOf(text, other) {
  if (other.startsWith(text)) return other;
  const known = new Set(text.split("\n"));
  const missing = other.split("\n").filter((line) => line && !known.has(line));
  if (!missing.length) return text;
  return `${text}${text.endsWith("\n") ? "" : "\n"}${missing.join("\n")}\n`;
}
