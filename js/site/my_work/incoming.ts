/** Telling what a file to be loaded is, by its content, and refusing one that is wrong or damaged. */

import type { NotebookJson } from "../jupyter_app";
import { _ } from "../language";
import { newFile, type StoredFile } from "../storage";
import { formatsOf, NEWEST_FORMAT, unreadableLines } from "./journals";

const MOST_MEGABYTES = 100;
const MOST_FILES = 2000;

/** A file that was picked, or that was in a zip. */
export interface Incoming {
  path: string;
  blob: Blob;
  edition?: string;
}

/** Its message tells the pupil why nothing is loaded. */
export class Refusal extends Error {}

export function checkLimits(name: string, bytes: number, files = 1): void {
  if (bytes <= MOST_MEGABYTES * 1e6 && files <= MOST_FILES) return;
  const limits = { name, megabytes: MOST_MEGABYTES, files: MOST_FILES };
  throw new Refusal(
    _("{name} is too large. The limit is {megabytes} MB and {files} files.", limits),
  );
}

/** The file as it would be stored: a journal as text, a notebook as JSON, and any other as bytes. */
export async function recognised({ path, blob, edition }: Incoming): Promise<StoredFile> {
  const text = await read(blob, "readAsText");
  const notebook = notebookIn(text);
  if (notebook) return { ...newFile(path, "json", notebook), edition };
  if (formatsOf(text).length) return newFile(path, "text", checkedJournal(path, text));
  const name = path;
  if (/\.ipynb$/i.test(path)) {
    throw new Refusal(_("{name} is damaged or cut short, or is not a notebook.", { name }));
  }
  if (/"journal":\s*"osmosis"/.test(text) && /\.jsonl$/i.test(path)) throw damagedJournal(name);
  const address = await read(blob, "readAsDataURL");
  return newFile(path, "base64", address.split(",")[1] ?? "");
}

function read(blob: Blob, method: "readAsText" | "readAsDataURL"): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader[method](blob);
  });
}

function notebookIn(text: string): NotebookJson | undefined {
  try {
    const notebook = JSON.parse(text);
    const isCell = ({ cell_type, source }: NotebookJson["cells"][number]) =>
      typeof cell_type === "string" && [source].flat().every((line) => typeof line === "string");
    const isSound = notebook.nbformat === 4 && notebook.metadata && notebook.cells.every(isCell);
    return isSound ? notebook : undefined;
  } catch {
    return undefined;
  }
}

/** A journal with a few torn lines is taken, as Python takes it, so that the rest is not lost. */
function checkedJournal(name: string, text: string): string {
  if (formatsOf(text).some((format) => format > NEWEST_FORMAT)) {
    throw new Refusal(_("{name} comes from a newer version of Osmosis than this one.", { name }));
  }
  const journal = text.replace(/\r\n?/g, "\n").replace(/\n?$/, "\n");
  const lines = journal.trim().split("\n").length;
  if (unreadableLines(journal) * 2 >= lines) throw damagedJournal(name);
  return journal;
}

const damagedJournal = (name: string) =>
  new Refusal(_("{name} is a journal, but it is too damaged to be read.", { name }));
