/** Saves the open notebooks and files as they are edited, since a tab can go with no warning. */

import type { DocumentContext, JupyterApp } from "./jupyter_app";

/** The latest save of each document that is being watched. */
const saves = new WeakMap<DocumentContext, Promise<boolean>>();

const openDocuments = (app: JupyterApp) =>
  [...app.shell.widgets("main")].flatMap((widget) => widget.context ?? []);

export function saveAsEdited(app: JupyterApp): void {
  const watchNew = () => {
    for (const context of openDocuments(app)) if (!saves.has(context)) watch(context);
  };
  app.shell.currentChanged.connect(watchNew);
  watchNew();
}

/** Saves what else has changed, such as outputs, in every open document. */
export async function saveAll(app: JupyterApp): Promise<void> {
  for (const context of openDocuments(app)) await saveIf(context, () => true);
}

async function watch(context: DocumentContext): Promise<void> {
  saves.set(context, Promise.resolve(true));
  await context.ready;
  let saved = editsOf(context);
  // After a save that failed or was cancelled, each key would bring up Jupyter's dialog again.
  let isPaused = false;
  context.saveState.connect((_, state) => {
    if (state === "started") saved = editsOf(context);
    if (state === "completed") isPaused = false;
  });
  context.model.contentChanged.connect(async () => {
    if (!(await saveIf(context, () => !isPaused && editsOf(context) !== saved))) isPaused = true;
  });
}

/** Waits for the save before it, so that fast typing piles up none. Gives false if it fails. */
function saveIf(context: DocumentContext, isNeeded: () => boolean): Promise<boolean> {
  const save = Promise.resolve(saves.get(context))
    .then(() => (context.model.dirty && isNeeded() ? context.save() : undefined))
    .then(
      () => true,
      () => false,
    );
  saves.set(context, save);
  return save;
}

/** Changes when something is typed or a cell is run, and not with each line that a cell prints. */
function editsOf({ model: { sharedModel } }: DocumentContext): string {
  const cells = sharedModel.cells?.map((cell) => [cell.source, cell.execution_count]);
  return JSON.stringify(cells ?? sharedModel.source);
}
