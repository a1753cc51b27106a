/**
 * What the site's scripts know of JupyterLite's internals, apart from its storage: its addresses,
 * its lists of the site's files, and its service worker.
 */

import type { StoredFile } from "./storage";

export const SITE = new URL("..", import.meta.url);

const RELOADED = "osmosis-reloaded-for-service-worker";

/**
 * A kernel reaches the files through a service worker. If JupyterLite counts on one that the page
 * does not have, every use of a file fails. This mends the two ways in which that comes about.
 */
export async function checkServiceWorker(): Promise<void> {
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

export const notebookAddress = (path: string) =>
  new URL(`notebooks/index.html?path=${encodeURIComponent(path)}`, SITE).href;

/** The site's own version of a notebook, which a visitor's copy hides. */
export async function publishedNotebook(path: string): Promise<StoredFile | undefined> {
  const files = await publishedIn(path.split("/").slice(0, -1).join("/"));
  const entry = files.find((file) => file.path === path);
  return entry?.edition ? withContent(entry) : undefined;
}

/** All the site's notebooks in a folder and below it. */
export async function publishedNotebooks(folder = ""): Promise<StoredFile[]> {
  const found = (await publishedIn(folder)).map(async (entry) => {
    if (entry.type === "directory") return publishedNotebooks(entry.path);
    return entry.edition ? withContent(entry) : [];
  });
  return (await Promise.all(found)).flat().filter((notebook) => notebook.content?.cells);
}

async function publishedIn(folder: string): Promise<StoredFile[]> {
  return (await readJson(`api/contents/${folder}/all.json`))?.content ?? [];
}

const withContent = async (entry: StoredFile) => ({
  ...entry,
  content: await readJson(`files/${entry.path}`),
});

/** The request also refreshes the browser's cache, from which JupyterLite will read the file. */
async function readJson(path: string) {
  const url = new URL(path.split("/").filter(Boolean).map(encodeURIComponent).join("/"), SITE);
  const response = await fetch(url, { cache: "no-cache" });
  return response.ok ? response.json().catch(() => undefined) : undefined;
}
