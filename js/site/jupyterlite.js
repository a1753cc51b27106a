/**
 * All that the site's scripts know of JupyterLite's internals: how it stores and reaches a
 * visitor's files. osmosis_widget/site/lite_internals.py stops a build if the storage has moved.
 */

export const SITE = new URL("..", import.meta.url);

const DATABASE = `JupyterLite Storage - ${SITE.pathname}`;
const STORE = "files";
const RELOADED = "osmosis-reloaded-for-service-worker";

/**
 * A stored file: a model of Jupyter's contents API, under its path as the key.
 *
 * @typedef {object} StoredFile
 * @property {string} name
 * @property {string} path
 * @property {string} type
 * @property {"json" | "text" | "base64"} format
 * @property {any} content
 * @property {string} last_modified
 * @property {string} [edition] For a copy of one of the site's notebooks, which version it began
 *   as. The build adds this to the site's file list, and JupyterLite copies it when it saves.
 */

/**
 * A kernel reaches the files through a service worker. If JupyterLite counts on one that the page
 * does not have, every use of a file fails. This mends the two ways in which that comes about.
 */
export async function checkServiceWorker() {
  const { serviceWorker } = navigator;
  if (!serviceWorker) return;
  // A blocker may register nothing without an error, and JupyterLite looks only for null.
  const register = serviceWorker.register.bind(serviceWorker);
  serviceWorker.register = async (...options) => (await register(...options)) ?? null;
  // A hard reload bypasses the worker, and an ordinary one brings it back.
  const isBypassed = (await serviceWorker.getRegistration())?.active && !serviceWorker.controller;
  const hasJustTried = sessionStorage.getItem(RELOADED);
  sessionStorage.removeItem(RELOADED);
  if (!isBypassed || hasJustTried) return;
  sessionStorage.setItem(RELOADED, "true");
  location.reload();
}

/** @param {string} path */
export const notebookAddress = (path) =>
  new URL(`notebooks/index.html?path=${encodeURIComponent(path)}`, SITE).href;

/**
 * The site's own version of a notebook, which a visitor's copy hides. Both requests also refresh
 * the browser's cache, from which JupyterLite will read them.
 *
 * @param {string} path
 * @returns {Promise<{edition: string, content: any} | undefined>}
 */
export async function publishedNotebook(path) {
  /** @param {string[]} parts */
  const read = async (...parts) => {
    const url = new URL(parts.map(encodeURIComponent).join("/"), SITE);
    const response = await fetch(url, { cache: "no-cache" });
    return response.ok ? response.json() : undefined;
  };
  const parts = path.split("/");
  /** @type {{content: StoredFile[]} | undefined} */
  const folder = await read("api", "contents", ...parts.slice(0, -1), "all.json");
  const edition = folder?.content.find((file) => file.path === path)?.edition;
  return edition ? { edition, content: await read("files", ...parts) } : undefined;
}

/** @returns {Promise<StoredFile[]>} */
export async function storedFiles() {
  const all = await inTransaction("readonly", (store) => store.getAll());
  return all.filter((file) => file.type !== "directory");
}

/**
 * @param {string} path
 * @returns {Promise<StoredFile | undefined>}
 */
export const storedFile = (path) => inTransaction("readonly", (store) => store.get(path));

/**
 * Changes a text file in the top folder in one step, so that no other tab can write in between.
 *
 * @param {string} name
 * @param {(text: string) => string} change It is given "" if there is no such file.
 */
export async function updateStoredFile(name, change) {
  await inTransaction("readwrite", (store) => {
    const request = store.get(name);
    request.onsuccess = () => {
      const old = request.result;
      // A file that is not UTF-8 aborts the transaction, and is not garbled.
      const before = old ? new TextDecoder("utf-8", { fatal: true }).decode(bytesOf(old)) : "";
      const content = change(before);
      if (content === before) return;
      const now = new Date().toISOString();
      const made = { name, path: name, type: "file", mimetype: "text/plain", created: now };
      const size = new Blob([content]).size;
      const changed = { content, size, format: "text", last_modified: now, writable: true };
      store.put({ ...made, ...old, ...changed }, name);
    };
    return request;
  });
}

/** @param {StoredFile} file */
export function bytesOf({ format, content }) {
  if (format === "base64") return Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0));
  return new TextEncoder().encode(format === "json" ? JSON.stringify(content, null, 1) : content);
}

/**
 * The database is closed again each time, because an open one keeps JupyterLite from adding to it.
 *
 * @template Result
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest<Result>} ask
 * @returns {Promise<Result>}
 */
async function inTransaction(mode, ask) {
  let database = await openDatabase();
  if (!database.objectStoreNames.contains(STORE)) {
    database.close();
    database = await openDatabase(database.version + 1);
  }
  try {
    const transaction = database.transaction(STORE, mode);
    const request = ask(transaction.objectStore(STORE));
    return await new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  } finally {
    database.close();
  }
}

/**
 * @param {number} [version]
 * @returns {Promise<IDBDatabase>}
 */
function openDatabase(version) {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE, version);
    request.onupgradeneeded = () => {
      if (!request.result.objectStoreNames.contains(STORE)) request.result.createObjectStore(STORE);
    };
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
