/**
 * The site's first page. It shows the welcome, the game (#play), the lessons or the puzzles.
 *
 * They are all one document, so Python starts while the welcome is read and is still there when
 * Play is pressed.
 */

import { find, reasonFor } from "./dom";
import { followLanguage, type Language, languagePicker, languageReady } from "./language";
import type { Failure, FromWorker, ToWorker } from "./messages";
import { startMyWork } from "./my_work/start";
import { translatePage } from "./page_text";
import { showFailure, showProgress, showTable, showWaiting } from "./waiting";
import { WidgetModel } from "./widget_model";

/** The pages that show a table. The bar has a link to each, with its title. */
const PAGES = ["play", "lessons", "puzzles"];
const UPRIGHT = matchMedia("(orientation: portrait)");

let worker: Worker | undefined;
let model: WidgetModel | undefined;
let language: Language;
/** Counts the changes of page, so that what Python sends for an earlier table is ignored. */
let visit = 0;
/** The end of the address at the latest change of page. */
let visited = "";
let hasFailed = false;

/** The page that the address names, if any, and what follows its name, such as "?seed=17". */
function address(): { page: string | undefined; link: string } {
  const [, name = "", link = ""] = /^#([a-z]*)(.*)/is.exec(location.hash) ?? [];
  return { page: PAGES.find((page) => page === name.toLowerCase()), link };
}

function tellPython(message: ToWorker): void {
  worker?.postMessage(message);
}

function tellLanguage(): void {
  tellPython({ type: "language", code: language.code, compiled: language.compiled });
}

function startPython(): void {
  if (worker) return;
  hasFailed = false;
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) =>
    receive(data).catch((error) => fail({ cause: "other", detail: reasonFor(error) }));
  // There is no message if the worker's script did not load.
  worker.onerror = ({ message }) =>
    fail({ cause: message ? "other" : "download", detail: message ?? "" });
  tellPython({
    type: "start",
    downloads: JSON.parse(find("#downloads").getAttribute("content") ?? ""),
  });
  tellLanguage();
  showProgress("downloading", 0);
}

async function receive(message: FromWorker): Promise<void> {
  if (message.type === "downloading") showProgress("downloading", message.share);
  else if (message.type === "starting") showProgress("starting");
  else if (message.type === "failed") fail(message);
  else if (message.type === "stored") find("#not-kept").hidden = message.isKept;
  else if (message.visit !== visit) return;
  else if (message.type === "widget") model?.receive(message.data);
  else {
    const { visit, state } = message;
    // The link's game is now in the journal, so a reload should resume it and not open it again.
    if (location.hash === visited) history.replaceState(null, "", `#${address().page}`);
    model = new WidgetModel(state, (data) => tellPython({ type: "widget", visit, data }));
    await model.render(find("#table"));
    showTable();
  }
}

/** Ends this Python. The next visit to a page, or Try again, starts another. */
function fail(failure: Failure): void {
  worker?.terminate();
  worker = undefined;
  hasFailed = true;
  model?.remove();
  showFailure(failure);
}

function showPage(): void {
  const { page, link } = address();
  model?.remove();
  model = undefined;
  visit += 1;
  visited = location.hash;
  find("#front").hidden = Boolean(page);
  find("#game").hidden = !page;
  for (const name of PAGES) {
    find(`#to-${name}`).hidden = !page;
    find(`#to-${name}`).ariaCurrent = name === page ? "page" : null;
  }
  showTitle();
  if (!page) return;
  showWaiting();
  startPython();
  const opening: ToWorker = { type: "open", visit, name: page, link };
  // So that the table's first words are in the visitor's language.
  languageReady.then(() => tellPython(opening));
}

function showTitle(): void {
  const { page } = address();
  const title = page && find(`#to-${page}`).textContent;
  document.title = title ? `${title} · Osmosis` : "Osmosis";
  if (title) find("#game h1").textContent = title;
}

/** The table fits itself to a height in its host's inline style. An upright screen scrolls. */
function sizeTable(): void {
  const room = "calc(100dvh - var(--site-bar-height) - 2 * var(--margin))";
  find("#table").style.height = UPRIGHT.matches ? "" : room;
}

sizeTable();
UPRIGHT.addEventListener("change", sizeTable);
followLanguage((chosen) => {
  language = chosen;
  translatePage(chosen);
  showTitle();
  tellLanguage();
});
find("#my-work").before(languagePicker());
startMyWork(find("#my-work"));
// Offline, a reload would end on the browser's error page. stay_current.ts reloads after a rebuild.
find("#retry").onclick = () => {
  // The button is about to be hidden.
  find("#game h1").focus();
  showPage();
};
addEventListener("online", () => hasFailed && address().page && find("#retry").click());
addEventListener("hashchange", () => {
  showPage();
  find("main > :not([hidden]) h1").focus();
  scrollTo(0, 0);
});
// After the page's own files, so that these do not wait behind Python's.
addEventListener("load", () => hasFailed || startPython());
showPage();
