/** What the site adds to JupyterLite's pages: a bar at the top, and care of copies. */

import { element } from "./dom";
import type { JupyterApp, NotebookPanel } from "./jupyter_app";
import { checkServiceWorker, SITE } from "./jupyterlite";
import { _, followLanguage, languagePicker } from "./language";
import { startMyWork } from "./my_work/start";
import { keepBothSidesOfConflicts, offerNewerVersion } from "./notebook_copies";
import { shareLanguageWith } from "./notebook_language";
import { NotebookStart } from "./notebook_start";
import { saveAll, saveAsEdited } from "./saving";
import { guardJupyterLite } from "./storage";

const NARROWEST_LAB = 760;
const RUN_ALL = "notebook:run-all-cells";

const runAll = element("button", { disabled: true });

/** JupyterLite fires no event when it has made its application. */
async function application(): Promise<JupyterApp> {
  while (!globalThis.jupyterapp) await new Promise((resolve) => setTimeout(resolve, 50));
  await globalThis.jupyterapp.restored;
  return globalThis.jupyterapp;
}

function currentNotebook(app: JupyterApp): NotebookPanel | undefined {
  const widget = app.shell.currentWidget as Partial<NotebookPanel> | null;
  return widget?.content?.activeCellChanged && (widget as NotebookPanel);
}

function addBar(app: JupyterApp): void {
  const home = element("a", { className: "site-home", href: SITE.href }, "Osmosis");
  home.onclick = async (event) => {
    event.preventDefault();
    await saveAll(app);
    location.assign(SITE);
  };
  const myWork = element("button", {});
  startMyWork(myWork, () => saveAll(app));
  runAll.onclick = () => app.commands.execute(RUN_ALL);
  const bar = element("nav", { className: "site-bar" }, home, runAll, languagePicker(), myWork);
  // The rest of the page is Jupyter's, and stays in English.
  followLanguage(({ code }) => {
    bar.lang = code;
    bar.ariaLabel = _("Site");
    runAll.textContent = _("Run all");
    myWork.textContent = _("My work");
    // osmosis_widget/site/lite_internals.py has a table that has lost its kernel show this.
    document.body.dataset.lostWidget = _(
      "If this stays empty, run the cells again: press Run all.",
    );
  });
  document.body.prepend(bar);
  dispatchEvent(new Event("resize"));
}

/** On a phone on its side, Jupyter's title and menus would leave a table too little height. */
function hideMenusInLowWindow({ shell }: JupyterApp): void {
  const isLow = matchMedia("(height < 480px) and (orientation: landscape)");
  // This lays the page out again, without the title too: see notebook_page.css.
  const follow = () => shell.menu?.setHidden(isLow.matches);
  isLow.addEventListener("change", follow);
  if (isLow.matches) follow();
}

/**
 * Run All selects the last cell and scrolls to it. This goes back to the cell that was selected.
 */
function stayInPlaceOnRunAll(app: JupyterApp, panel: NotebookPanel): void {
  const notebook = panel.content;
  let selected = notebook.activeCellIndex;
  // Noted a moment late, so that it is still the earlier cell when the command is announced.
  notebook.activeCellChanged.connect(() =>
    queueMicrotask(() => {
      selected = notebook.activeCellIndex;
    }),
  );
  app.commands.commandExecuted.connect((_commands, { id }) => {
    if (id !== RUN_ALL || currentNotebook(app) !== panel) return;
    notebook.activeCellIndex = selected;
    // A scroll is rejected if a later one replaces it.
    notebook.scrollToItem(selected, "start").catch(() => {});
  });
}

guardJupyterLite();
checkServiceWorker().catch(console.error);
const start = new NotebookStart(runAll);
const app = await application();
const known = new WeakSet();

async function adoptCurrentNotebook(): Promise<void> {
  const panel = currentNotebook(app);
  start.follow(panel);
  if (!panel || known.has(panel)) return;
  known.add(panel);
  shareLanguageWith(panel);
  start.adopt(panel);
  await panel.context.ready;
  stayInPlaceOnRunAll(app, panel);
  keepBothSidesOfConflicts(app, panel);
  await offerNewerVersion(app, panel);
}

addBar(app);
hideMenusInLowWindow(app);
saveAsEdited(app);
// In lab/, the file list would leave a phone no room for the notebook.
if (innerWidth < NARROWEST_LAB) app.shell.collapseLeft?.();
app.shell.currentChanged.connect(adoptCurrentNotebook);
adoptCurrentNotebook();
