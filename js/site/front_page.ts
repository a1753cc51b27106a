/**
 * The site's first page. It shows the welcome, the game (#play) or the lessons (#lessons).
 *
 * All three are one document, so Python starts while the welcome is read and is still there when
 * Play is pressed.
 */

import { find, reasonFor } from "./dom.js";
import { startMyWork } from "./my_work/start";
import { WidgetModel } from "./widget_model.js";

/** @import { FromWorker, ToWorker } from "./messages.js" */

const SLOW_AFTER_MS = 30_000;
const TITLES = new Map([
  ["play", "Play"],
  ["lessons", "Lessons"],
]);

/** @type {Worker | undefined} */
let worker;
/** @type {WidgetModel | undefined} */
let model;
/** Counts the changes of page, so that what Python sends for an earlier table is ignored. */
let visit = 0;
let slowTimer = 0;
let hasFailed = false;

/** @param {ToWorker} message */
function tellPython(message) {
  worker?.postMessage(message);
}

function startPython() {
  if (worker) return;
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => receive(data).catch((error) => showFailure(reasonFor(error)));
  worker.onerror = ({ message }) => showFailure(message ?? "Its script did not load.");
  tellPython({
    type: "start",
    downloads: JSON.parse(find("#downloads").getAttribute("content") ?? ""),
  });
  showProgress("Downloading the game…", 0);
}

/** @param {FromWorker} message */
async function receive(message) {
  if (message.type === "downloading") showProgress("Downloading the game…", message.share);
  else if (message.type === "starting") showProgress("Starting Python…");
  else if (message.type === "failed") showFailure(message.reason);
  else if (message.type === "stored") find("#not-kept").hidden = message.isKept;
  else if (message.visit !== visit) return;
  else if (message.type === "widget") model?.receive(message.data);
  else {
    const { visit, state } = message;
    model = new WidgetModel(state, (data) => tellPython({ type: "widget", visit, data }));
    await model.render(find("#table"));
    find("#waiting").hidden = true;
  }
}

/**
 * @param {string} step
 * @param {number} [share] How much of the step is done, if that can be known.
 */
function showProgress(step, share) {
  // A screen reader would read the step again each time that it was set.
  if (find("#step").textContent !== step) find("#step").textContent = step;
  if (share === undefined) find("#progress").removeAttribute("value");
  else find("#progress").setAttribute("value", String(share));
  find("#slow").hidden = true;
  clearTimeout(slowTimer);
  slowTimer = setTimeout(() => find("#slow").removeAttribute("hidden"), SLOW_AFTER_MS);
}

/** @param {string} reason */
function showFailure(reason) {
  hasFailed = true;
  model?.remove();
  find("#reason").textContent = reason;
  find("#loading").hidden = true;
  find("#failure").hidden = find("#waiting").hidden = false;
}

function showPage() {
  const name = location.hash.slice(1);
  const title = TITLES.get(name);
  // A failure on one page, such as a lost connection, may be over by the next.
  if (hasFailed) return location.reload();
  model?.remove();
  model = undefined;
  visit += 1;
  document.title = title ? `${title} · Osmosis` : "Osmosis";
  find("#front").hidden = Boolean(title);
  find("#game").hidden = find("#waiting").hidden = !title;
  for (const page of TITLES.keys()) {
    find(`#to-${page}`).hidden = !title;
    find(`#to-${page}`).ariaCurrent = page === name ? "page" : null;
  }
  if (title) {
    find("#game h1").textContent = title;
    startPython();
    tellPython({ type: "open", visit, name });
  }
}

startMyWork(find("#my-work"));
find("#retry").onclick = () => location.reload();
addEventListener("hashchange", () => {
  showPage();
  find("main > :not([hidden]) h1").focus();
  scrollTo(0, 0);
});
// After the page's own files, so that these do not wait behind Python's.
addEventListener("load", startPython);
showPage();
