/**
 * Looks after a visitor's copy of a notebook. JupyterLite saves one as soon as a notebook is run,
 * and from then on shows it in place of the site's.
 */

import { element, reasonFor } from "./dom";
import type { JupyterApp, NotebookJson, NotebookPanel } from "./jupyter_app";
import { notebookAddress, publishedNotebook } from "./jupyterlite";
import { _, languageReady } from "./language";
import { cellTexts, freePath, textOf } from "./notebook_text";
import { showNotice } from "./notices";
import { storedFile, storedFiles } from "./storage";

/** If the site has a newer version than the copy began as, offers to open it and keep the copy. */
export async function offerNewerVersion(app: JupyterApp, { context }: NotebookPanel) {
  const { path } = context;
  const copy = await storedFile(path);
  const published = copy && (await publishedNotebook(path));
  if (!published?.content || published.edition === copy?.edition) return;
  if (textOf(published.content) === textOf(context.model.toJSON())) return;

  await languageReady;
  const copyPath = async () => freePath(path, "my copy", await storedFiles());
  const openNewer = async () => {
    try {
      await context.save();
      // The visitor may have renamed it meanwhile, which does just as well.
      if (context.path === path) {
        await app.serviceManager.contents.rename(path, await copyPath());
      }
      const here = new URL(location.href);
      here.searchParams.set("path", path);
      location.assign(here);
    } catch (error) {
      const reason = reasonFor(error);
      showNotice(_("Your copy could not be kept, so it stays open. ({reason})", { reason }));
    }
  };
  showNotice(
    _(
      "There is a newer version of {name}. If you open it, your journal stays as it is, and your own notebook is kept under My work as {copy}.",
      { name: path, copy: await copyPath() },
    ),
    element("button", { onclick: openNewer }, _("Open the newer version")),
  );
}

/**
 * When another tab has saved the notebook too, Jupyter asks whether to overwrite that version or
 * revert to it. Either answer drops one side's edits, so that side is saved as a second notebook.
 */
export function keepBothSidesOfConflicts(app: JupyterApp, { context }: NotebookPanel): void {
  async function versionsInConflict(): Promise<NotebookJson[]> {
    const mine = context.model.toJSON();
    const before = context.contentsModel?.last_modified;
    const stored = await storedFile(context.path);
    // One of this tab's own saves may have ended meanwhile.
    const ownTimes = [before, context.contentsModel?.last_modified];
    const isTheirs = stored?.format === "json" && !ownTimes.includes(stored.last_modified);
    return isTheirs ? [mine, stored.content] : [];
  }

  async function keepDropped(versions: NotebookJson[]): Promise<void> {
    if (!versions.length) return;
    const stored = await storedFile(context.path);
    const left = [context.model.toJSON(), ...(stored?.format === "json" ? [stored.content] : [])];
    const cellsLeft = new Set(left.flatMap(cellTexts));
    for (const content of versions) {
      if (cellTexts(content).every((text) => cellsLeft.has(text))) continue;
      const path = freePath(context.path, "other version", await storedFiles());
      await app.serviceManager.contents.save(path, { type: "notebook", format: "json", content });
      const link = element("a", { href: notebookAddress(path), target: "_blank" }, path);
      showNotice(_("Two tabs had different versions of this notebook. The other is kept."), link);
    }
  }

  let versions = Promise.resolve<NotebookJson[]>([]);
  context.saveState.connect((_, state) => {
    if (state === "started") versions = versionsInConflict();
    else versions.then(keepDropped);
  });
}
