/**
 * Looks after a visitor's copy of a notebook. JupyterLite saves one as soon as a notebook is run,
 * and from then on shows it in place of the site's.
 */

import { element, reasonFor } from "./dom.js";
import { notebookAddress, publishedNotebook, storedFile } from "./jupyterlite.js";

/** @import { JupyterApp, NotebookJson, NotebookPanel } from "./jupyter_app.js" */

/**
 * If the site has a newer version than the copy began as, offers to open it and keep the copy.
 *
 * @param {JupyterApp} app
 * @param {NotebookPanel} panel
 */
export async function offerNewerVersion(app, { context }) {
  const { path } = context;
  const copy = await storedFile(path);
  const published = copy && (await publishedNotebook(path));
  if (!published || published.edition === copy.edition) return;
  if (textOf(published.content) === textOf(context.model.toJSON())) return;

  const keptAs = await freePath(app, path, "my copy");
  const openNewer = async () => {
    try {
      await context.save();
      // The visitor may have renamed it meanwhile, which does just as well.
      if (context.path === path) {
        await app.serviceManager.contents.rename(path, await freePath(app, path, "my copy"));
      }
      const here = new URL(location.href);
      here.searchParams.set("path", path);
      location.assign(here);
    } catch (error) {
      showNotice([`Your copy could not be kept, so it stays open. (${reasonFor(error)})`]);
    }
  };
  showNotice(
    [
      `There is a newer version of ${path}. If you open it, your journal stays as it is, `,
      `and your own notebook is kept under Hand in as ${keptAs}.`,
    ],
    element("button", { onclick: openNewer }, "Open the newer version"),
  );
}

/**
 * When another tab has saved the notebook too, Jupyter asks whether to overwrite that version or
 * revert to it. Either answer drops one side's edits, so that side is saved as a second notebook.
 *
 * @param {JupyterApp} app
 * @param {NotebookPanel} panel
 */
export function keepBothSidesOfConflicts(app, { context }) {
  /** @returns {Promise<NotebookJson[]>} */
  async function versionsInConflict() {
    const loadedAt = context.contentsModel?.last_modified;
    const mine = context.model.toJSON();
    const stored = await storedFile(context.path);
    const isTheirs = stored?.format === "json" && stored.last_modified !== loadedAt;
    return isTheirs ? [mine, stored.content] : [];
  }

  /** @param {NotebookJson[]} versions */
  async function keepDropped(versions) {
    if (!versions.length) return;
    const stored = await storedFile(context.path);
    const left = [context.model.toJSON(), ...(stored?.format === "json" ? [stored.content] : [])];
    const cellsLeft = new Set(left.flatMap(cellTexts));
    for (const content of versions) {
      if (cellTexts(content).every((text) => cellsLeft.has(text))) continue;
      const path = await freePath(app, context.path, "other version");
      await app.serviceManager.contents.save(path, { type: "notebook", format: "json", content });
      const link = element("a", { href: notebookAddress(path), target: "_blank" }, path);
      showNotice(["Two tabs had different versions of this notebook. The other is kept as ", link]);
    }
  }

  let versions = Promise.resolve(/** @type {NotebookJson[]} */ ([]));
  context.saveState.connect((_, state) => {
    if (state === "started") versions = versionsInConflict();
    else versions.then(keepDropped);
  });
}

/** @param {NotebookJson} notebook */
const cellTexts = ({ cells }) =>
  cells.map(({ source }) => [source].flat().join("")).filter(Boolean);

/** @param {NotebookJson} notebook */
const textOf = (notebook) => JSON.stringify(cellTexts(notebook));

/**
 * "class (label).ipynb", or "class (label 2).ipynb" and so on if that is taken.
 *
 * @param {JupyterApp} app
 * @param {string} path
 * @param {string} label
 */
async function freePath(app, path, label) {
  for (let count = 1; ; count++) {
    const free = `${path.replace(/\.ipynb$/i, "")} (${label}${count > 1 ? ` ${count}` : ""}).ipynb`;
    if (!(await app.serviceManager.contents.get(free).catch(() => null))) return free;
  }
}

/**
 * @param {(Node | string)[]} text
 * @param {HTMLButtonElement[]} buttons
 */
function showNotice(text, ...buttons) {
  const notices =
    document.querySelector(".site-notices") ??
    document.body.appendChild(element("div", { className: "site-notices" }));
  const close = element("button", { onclick: () => notice.remove() }, "Close");
  const notice = element("div", { className: "site-notice", role: "alert" });
  notice.append(element("span", {}, ...text), ...buttons, close);
  notices.append(notice);
}
