/** What stands in for a table that Python has put to sleep, believing it to be off screen. */

import type { Model, Snapshot } from "../snapshot";

/** A sleeping widget has an empty snapshot. */
export const isAwake = (snapshot: Partial<Snapshot>): boolean => snapshot.revision !== undefined;

export const newClientId = (): string => Math.random().toString(36).slice(2, 10);

/** Asks Python for the table. Returns a function that clears up. */
export function showPlaceholder(model: Model, el: HTMLElement): () => void {
  const note = document.createElement("p");
  note.textContent = "The table comes when the kernel answers. If it does not, run the cell again.";
  el.append(note);
  const view = newClientId();
  const post = (action: string) => {
    try {
      model.send({ action, value: "", view, serial: 0, revision: 0 });
    } catch {
      // The kernel is gone, and the note says what to do.
    }
  };
  post("hello");
  return () => {
    note.remove();
    post("goodbye");
  };
}
