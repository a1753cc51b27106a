/** The panel of "Copy as Python". It shows the code too, since plain HTTP has no clipboard. */

import { element, setText, UNTRANSLATED } from "../dom";
import type { Connection } from "../host/connection";
import type { Snapshot } from "../snapshot";
import { FetchedPanel } from "./fetched_panel";
import type { Panels } from "./panels";

const NOT_COPIED = "Copy this code into a cell to rebuild the game as it now stands.";

export class CodePanel {
  readonly #panel: FetchedPanel;
  readonly #note = element("p", "", { "aria-live": "polite" });
  readonly #area = element("textarea", "o-field", {
    readonly: true,
    rows: 6,
    ...UNTRANSLATED,
    "aria-label": "Python code",
  });

  constructor(connection: Connection, panels: Panels, opener: HTMLElement) {
    this.#panel = new FetchedPanel(connection, panels, "copy", opener);
    opener.onclick = () => this.#panel.request();
  }

  follow({ deal, moves, session, rows, waste, stock }: Snapshot): void {
    const played = rows.map(({ cards }) => cards);
    this.#panel.refreshIfChanged(deal, moves, session?.length, played, waste, stock);
  }

  async receive(code: string): Promise<void> {
    if (code !== this.#area.value) setText(this.#note, NOT_COPIED);
    this.#area.value = code;
    if (!this.#panel.present("This game as Python", this.#note, this.#area)) return;
    try {
      await navigator.clipboard.writeText(code);
      setText(this.#note, "Copied. Paste it into a cell to rebuild this game.");
    } catch {
      this.#area.focus();
      this.#area.select();
    }
  }
}
