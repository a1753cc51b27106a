/**
 * The panels that copy the game, as Python or as a link. They show the text too, since plain HTTP
 * has no clipboard.
 */

import { button, element, setText, UNTRANSLATED } from "../dom";
import type { Connection } from "../host/connection";
import { _ } from "../language";
import type { Reply, Snapshot } from "../snapshot";
import type { Controls } from "./controls";
import { FetchedPanel } from "./fetched_panel";
import type { Panels } from "./panels";

interface Wording {
  title: string;
  /** The name of the field that holds the text. */
  field: string;
  copied: string;
  notCopied: string;
}

export class CopyPanels {
  readonly #code: CopyPanel;
  readonly #link: CopyPanel;
  readonly #challenge: CopyPanel;

  constructor(connection: Connection, panels: Panels, { buttons }: Controls) {
    const panel = (action: keyof typeof buttons, rows: number, wording: Wording) =>
      new CopyPanel(
        new FetchedPanel(connection, panels, action, buttons[action]),
        buttons[action],
        rows,
        wording,
      );
    this.#code = panel("copy", 6, {
      title: _("This game as Python"),
      field: _("Python code"),
      copied: _("Copied. Paste it into a cell to rebuild this game."),
      notCopied: _("Copy this code into a cell to rebuild the game as it now stands."),
    });
    this.#link = panel("link", 3, {
      title: _("A link to this position"),
      field: _("Link"),
      copied: _("Copied. Whoever opens it sees this position and its moves."),
      notCopied: _("Copy this link. Whoever opens it sees this position and its moves."),
    });
    this.#challenge = panel("challenge", 3, {
      title: _("A link to this deal"),
      field: _("Link"),
      copied: _("Copied. Whoever opens it plays the same cards from the start."),
      notCopied: _("Copy this link. Whoever opens it plays the same cards from the start."),
    });
  }

  follow({ deal, moves, session, rows, waste, stock }: Snapshot): void {
    const played = rows.map(({ cards }) => cards);
    for (const { fetched } of [this.#code, this.#link, this.#challenge]) {
      fetched.refreshIfChanged(deal, moves, session?.length, played, waste, stock);
    }
  }

  receive({ code, link, challenge }: Reply): void {
    const page = `${location.origin}${location.pathname}#play`;
    if (code) this.#code.show(code);
    if (link) this.#link.show(page + link);
    if (challenge) this.#challenge.show(page + challenge);
  }
}

class CopyPanel {
  readonly #note = element("p", "", { "aria-live": "polite" });
  readonly #area: HTMLTextAreaElement;
  /** Safari lets a page copy only during a tap, and the text arrives after the first one. */
  readonly #again = button(_("Copy"), () => this.#copy(), { hidden: true });

  constructor(
    readonly fetched: FetchedPanel,
    opener: HTMLElement,
    rows: number,
    private readonly wording: Wording,
  ) {
    const attributes = { readonly: true, rows, ...UNTRANSLATED, "aria-label": wording.field };
    this.#area = element("textarea", "o-field", attributes);
    opener.onclick = () => fetched.request();
  }

  show(text: string): void {
    if (text !== this.#area.value) setText(this.#note, this.wording.notCopied);
    this.#area.value = text;
    if (this.fetched.present(this.wording.title, this.#note, this.#area, this.#again)) this.#copy();
  }

  async #copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(this.#area.value);
      setText(this.#note, this.wording.copied);
    } catch {
      this.#again.hidden = !navigator.clipboard;
      this.#area.focus();
      this.#area.select();
    }
  }
}
