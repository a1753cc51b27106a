/**
 * The visitor's files, as JupyterLite stores them in the browser. The front page uses the same
 * database. osmosis_widget/site/lite_internals.py stops a build if the storage has moved.
 *
 * Loading or clearing the work starts a new generation of the database. A page that began in an
 * earlier one still holds the old work in memory, so every transaction of that page is aborted.
 */

import { SITE } from "./jupyterlite";

const DATABASE = `JupyterLite Storage - ${SITE.pathname}`;
const FILES = "files";
/** JupyterLite numbers its untitled files here, and looks at no other key. */
const COUNTERS = "counters";
const GENERATION = "osmosis-generation";

/** A model of Jupyter's contents API, stored under its path. */
export interface StoredFile {
  name: string;
  path: string;
  type: "notebook" | "file" | "directory";
  format: "json" | "text" | "base64";
  // biome-ignore lint/suspicious/noExplicitAny: It depends on the format.
  content: any;
  last_modified: string;
  /**
   * For a copy of one of the site's notebooks, which version it began as. The build adds this to
   * the site's file list, and JupyterLite copies it when it saves.
   */
  edition?: string;
}

let ownGeneration: number | undefined;
let onOutdated = () => {};

export const storedFiles = (): Promise<StoredFile[]> =>
  inTransaction("readonly", (files) => files.getAll());

export const storedFile = (path: string): Promise<StoredFile | undefined> =>
  inTransaction("readonly", (files) => files.get(path));

/**
 * Changes a text file in the top folder in one step, so that no other tab can write in between.
 * `change` is given "" if there is no such file.
 */
export async function updateStoredFile(name: string, change: (text: string) => string) {
  await inTransaction("readwrite", (files) => {
    const request = files.get(name);
    request.onsuccess = () => {
      const old = request.result;
      // A file that is not UTF-8 aborts the transaction, and is not garbled.
      const before = old ? new TextDecoder("utf-8", { fatal: true }).decode(bytesOf(old)) : "";
      const content = change(before);
      if (content !== before) files.put(newFile(name, "text", content), name);
    };
    return request;
  });
}

/** Stores the files that `choose` picks, given those that are there: all of them, or none. */
export async function loadFiles(choose: (stored: StoredFile[]) => StoredFile[]) {
  await inTransaction("readwrite", (files) => {
    const request = files.getAll();
    request.onsuccess = () => {
      for (const file of choose(request.result)) files.put(file, file.path);
    };
    startGeneration(files.transaction);
    return request;
  });
}

/** Empties every store, since Jupyter also keeps checkpoints of files, and which were open. */
export async function clearStorage() {
  await inTransaction("readwrite", ({ transaction }) => {
    for (const name of transaction.objectStoreNames) transaction.objectStore(name).clear();
    return startGeneration(transaction);
  });
}

export const nameOf = (path: string) => path.slice(path.lastIndexOf("/") + 1);

/** JSON is a notebook's or, if there is none, a folder's. */
export function newFile(path: string, format: StoredFile["format"], content: unknown): StoredFile {
  const now = new Date().toISOString();
  const type = format !== "json" ? "file" : content ? "notebook" : "directory";
  const mimetype = format === "json" ? "application/json" : "text/plain";
  const file = { name: nameOf(path), path, type, format, content, last_modified: now } as const;
  const forJupyter = { mimetype, size: bytesOf(file).length, created: now, writable: true };
  return { ...file, ...forJupyter };
}

export function bytesOf({ format, content }: StoredFile): Uint8Array<ArrayBuffer> {
  if (format === "base64") return Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0));
  return new TextEncoder().encode(format === "json" ? JSON.stringify(content, null, 1) : content);
}

/** Has `listener` called when a transaction finds that the work has been loaded or cleared. */
export function whenOutdated(listener: () => void): void {
  onOutdated = listener;
}

/** Runs a transaction only for its check of the generation. */
export function checkGeneration(): void {
  inTransaction("readonly", (files) => files.count()).catch(() => {});
}

/** Gives JupyterLite's own transactions the same check: its autosave, and its kernels' writes. */
export function guardJupyterLite(): void {
  const unguarded = IDBDatabase.prototype.transaction;
  IDBDatabase.prototype.transaction = function (stores, ...options) {
    if (this.name !== DATABASE) return unguarded.call(this, stores, ...options);
    const scope = typeof stores === "string" ? [stores] : [...stores];
    if (this.objectStoreNames.contains(COUNTERS)) scope.push(COUNTERS);
    return abortedIfOutdated(unguarded.call(this, scope, ...options));
  };
}

function startGeneration(transaction: IDBTransaction) {
  return transaction.objectStore(COUNTERS).put(Date.now(), GENERATION);
}

/** A page belongs to the generation that its first transaction finds. */
function abortedIfOutdated(transaction: IDBTransaction): IDBTransaction {
  if (!transaction.objectStoreNames.contains(COUNTERS)) {
    ownGeneration ??= 0;
    return transaction;
  }
  const request = transaction.objectStore(COUNTERS).get(GENERATION);
  request.onsuccess = () => {
    const generation = request.result ?? 0;
    ownGeneration ??= generation;
    if (generation === ownGeneration) return;
    transaction.abort();
    onOutdated();
  };
  return transaction;
}

/** The database is closed again each time, because an open one keeps JupyterLite from adding to it. */
async function inTransaction<Result>(
  mode: IDBTransactionMode,
  ask: (files: IDBObjectStore) => IDBRequest<Result>,
): Promise<Result> {
  let database = await openDatabase();
  // Adding a store closes JupyterLite's connection, so reading makes do without the counters.
  if (missingStores(database, mode === "readonly" ? [FILES] : undefined).length) {
    database.close();
    database = await openDatabase(database.version + 1);
  }
  try {
    const transaction = database.transaction([...database.objectStoreNames], mode);
    const request = ask(abortedIfOutdated(transaction).objectStore(FILES));
    return await new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  } finally {
    database.close();
  }
}

const missingStores = ({ objectStoreNames }: IDBDatabase, needed = [FILES, COUNTERS]) =>
  needed.filter((name) => !objectStoreNames.contains(name));

function openDatabase(version?: number): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE, version);
    request.onupgradeneeded = () => {
      for (const name of missingStores(request.result)) request.result.createObjectStore(name);
    };
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
