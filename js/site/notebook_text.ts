/** Comparing notebooks by what is written in them, and naming a copy of one. */

import type { NotebookJson } from "./jupyter_app";

export const cellTexts = ({ cells }: NotebookJson): string[] =>
  cells.map(({ source }) => [source].flat().join("")).filter(Boolean);

/** The same for two notebooks that differ only in having been run. */
export const textOf = (notebook: NotebookJson): string => JSON.stringify(cellTexts(notebook));

/**
 * "class (label).ipynb", or "class (label 2).ipynb" and so on if that is taken. Labels are not
 * translated, because marking knows a copy by them.
 */
export function freePath(path: string, label: string, taken: { path: string }[]): string {
  for (let count = 1; ; count++) {
    const mark = count > 1 ? `${label} ${count}` : label;
    const free = path.replace(/(\.[^./]*)?$/, ` (${mark})$1`);
    if (!taken.some((file) => file.path === free)) return free;
  }
}
