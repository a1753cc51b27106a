/**
 * The panel that copies the game, as Python or as a link. It shows the text too, since plain HTTP
 * has no clipboard.
 */

import { button, element, setAttributes, setText, UNTRANSLATED } from "../dom";
import type { Connection } from "../host/connection";
import { _ } from "../language";
import type { Reply, Snapshot } from "../snapshot";
import type { Controls } from "./controls";
import { FetchedPanel } from "./fetched_panel";
import type { Panels } from "./panels";

/** What each of the three buttons copies. `field` names the field that holds the text. */
const describeCopies = () => ({
  copy: {
    title: _("This game as Python"),
    field: _("Python code"),
    copied: _("Copied. Paste it into a cell to rebuild this game."),
    notCopied: _("Copy this code into a cell to rebuild the game as it now stands."),
  },
  link: {
    title: _("A link to this position"),
    field: _("Link"),
    copied: _("Copied. Whoever opens it sees this position and its moves."),
    notCopied: _("Copy this link. Whoever opens it sees this position and its moves."),
  },
  challenge: {
    title: _("A link to this deal"),
    field: _("Link"),
    copied: _("Copied. Whoever opens it plays the same cards from the start."),
    notCopied: _("Copy this link. Whoever opens it plays the same cards from the start."),
  },
});

export class CopyPanel {
  readonly #panel: FetchedPanel;
  readonly #note = element("p", "", { "aria-live": "polite" });
  readonly #area = element("textarea", "o-field", { readonly: true, ...UNTRANSLATED });
  /** Safari lets a page copy only during a tap, and the text arrives after the first one. */
  readonly #again = button(_("Copy"), () => this.#copy(), { hidden: true });
  /** The button that was pressed last. */
  #action: keyof ReturnType<typeof describeCopies> = "copy";

  constructor(connection: Connection, panels: Panels, { buttons }: Controls) {
    this.#panel = new FetchedPanel(connection, panels);
    for (const action of ["copy", "link", "challenge"] as const) {
      buttons[action].onclick = () => {
        this.#action = action;
        this.#panel.request(buttons[action], action);
      };
    }
  }

  follow({ deal, moves, session, rows, waste, stock }: Snapshot): void {
    const played = rows.map(({ cards }) => cards);
    this.#panel.refreshIfChanged(deal, moves, session?.length, played, waste, stock);
  }

  receive(reply: Reply): void {
    const sent = this.#action === "copy" ? reply.code : reply[this.#action];
    if (!sent) return;
    const text = reply.code ?? `${location.origin}${location.pathname}#play${sent}`;
    const { title, field, notCopied } = describeCopies()[this.#action];
    if (text !== this.#area.value) setText(this.#note, notCopied);
    this.#area.value = text;
    setAttributes(this.#area, { "aria-label": field, rows: reply.code ? 6 : 3 });
    if (this.#panel.present(title, this.#note, this.#area, this.#again)) this.#copy();
  }

  async #copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(this.#area.value);
      setText(this.#note, describeCopies()[this.#action].copied);
    } catch {
      this.#again.hidden = !navigator.clipboard;
      this.#area.focus();
      this.#area.select();
    }
  }
}
