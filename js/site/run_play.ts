/**
 * Runs the cell that shows the table when play.ipynb opens. It is not part of the site:
 * osmosis_widget/command/play.py adds it to Jupyter Notebook's page.
 */

import type { NotebookPanel } from "./jupyter_app";

while (!globalThis.jupyterapp?.shell.currentWidget) {
  await new Promise((resolve) => setTimeout(resolve, 50));
}
const { commands, shell } = globalThis.jupyterapp;
const { content, context, sessionContext } = shell.currentWidget as NotebookPanel;
if (context.path === "play.ipynb") {
  await Promise.all([context.ready, sessionContext.ready]);
  const { cells } = context.model.toJSON();
  const first = cells.findIndex((cell) => cell.cell_type === "code");
  // If the person has put other code there, it is for them to run.
  if (String(cells[first]?.source).includes("OsmosisWidget(")) {
    content.activeCellIndex = first;
    await commands.execute("notebook:run-cell");
  }
}
