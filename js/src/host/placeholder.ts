/**
 * The note that stands in for a sleeping widget. Python puts a widget to sleep, by emptying its
 * snapshot, when it believes that no page shows it. A "hello" wakes it.
 */

import { _, currentLanguage } from "../language";
import type { Model, Snapshot } from "../snapshot";
import { isExportedPage } from "./private_api";

export const isAwake = (snapshot: Partial<Snapshot>): boolean => snapshot.revision !== undefined;

export const newClientId = (): string => Math.random().toString(36).slice(2, 10);

/** Shows the note, and asks Python for the table. Returns a function that removes the note. */
export function showPlaceholder(model: Model, el: HTMLElement): () => void {
  const note = document.createElement("p");
  note.textContent = isExportedPage(model)
    ? _("This table was not saved with the page.")
    : _("The table comes when the kernel answers. If it does not, run the cell again.");
  note.lang = currentLanguage();
  el.append(note);
  const clientId = newClientId();
  const notify = (action: string) => {
    try {
      model.send({ action, value: "", view: clientId, serial: 0, revision: 0 });
    } catch {
      // The kernel is gone, and the note says what to do.
    }
  };
  notify("hello");
  return () => {
    note.remove();
    notify("goodbye");
  };
}
