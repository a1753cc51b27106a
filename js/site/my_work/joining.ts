/** What loading some files would change in the browser. Nothing here touches the storage. */

import { freePath, textOf } from "../notebook_text";
import { bytesOf, nameOf, newFile, type StoredFile } from "../storage";
import { formatsOf, hasPlayBeyond, joined } from "./journals";

export interface Changes {
  /** The files to store. */
  files: StoredFile[];
  /** The new paths of the files whose places were taken. */
  copies: string[];
}

/**
 * The stored files that hold work which the loaded ones lack. One of the site's notebooks that
 * has only been run holds none.
 */
export function otherWork(stored: StoredFile[], loaded: StoredFile[], published: StoredFile[]) {
  const loadedLines = loaded.map((file) => journalIn(file) ?? "").join("");
  return stored.filter((file) => {
    const journal = journalIn(file);
    if (journal) return hasPlayBeyond(journal, loadedLines);
    return file.type !== "directory" && !isAmong(file, [...loaded, ...published]);
  });
}

/** Journals join. Any other file takes its place, and what was there is kept as a copy. */
export function changesFor(
  stored: StoredFile[],
  loaded: StoredFile[],
  published: StoredFile[],
): Changes {
  const files = new Map(stored.map((file) => [file.path, file]));
  const copies = [];
  for (const file of loaded) {
    const { path } = file;
    const old = files.get(path);
    const [oldJournal, journal] = [old && journalIn(old), journalIn(file)];
    if (oldJournal && journal) {
      files.set(path, newFile(path, "text", joined(oldJournal, journal)));
      continue;
    }
    // A notebook that does not say which version it began as is taken to be up to date.
    const edition = file.edition ?? published.find((other) => other.path === path)?.edition;
    files.set(path, { ...file, edition });
    if (old && !isAmong(old, [...files.values(), ...published])) {
      const copy = freePath(path, "my copy", [...files.values(), ...loaded]);
      files.set(copy, movedTo(copy, old));
      copies.push(copy);
    }
  }
  for (const folder of loaded.flatMap(foldersOf)) {
    if (!files.has(folder)) files.set(folder, newFile(folder, "json", null));
  }
  return { files: [...files.values()].filter((file) => !stored.includes(file)), copies };
}

export function movedTo(path: string, file: StoredFile): StoredFile {
  return { ...file, path, name: nameOf(path) };
}

/** The text of the file, if it is a journal. */
export function journalIn(file: StoredFile): string | undefined {
  const text = file.type === "file" ? new TextDecoder().decode(bytesOf(file)) : "";
  return formatsOf(text).length ? text : undefined;
}

function isAmong(file: StoredFile, others: StoredFile[]): boolean {
  if (file.content?.cells) {
    const text = textOf(file.content);
    return others.some((other) => other.content?.cells && textOf(other.content) === text);
  }
  const bytes = bytesOf(file);
  return others.some((other) => {
    const theirs = other.type === "file" ? bytesOf(other) : undefined;
    return theirs?.length === bytes.length && theirs.every((byte, at) => byte === bytes[at]);
  });
}

const foldersOf = ({ path }: StoredFile) =>
  [...path.matchAll(/\//g)].map((slash) => path.slice(0, slash.index));
