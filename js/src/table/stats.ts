/** The score, base rank and pass, at the side of the felt. A frame may add more lines. */

import { element, setText, UNTRANSLATED } from "../dom";
import { _, ngettext } from "../language";
import type { Snapshot } from "../snapshot";
import { RANK_LABELS } from "./cards";

export class Stats {
  readonly #score = element("b");
  readonly #pass = element("span");
  readonly #base = element("span", "o-base", UNTRANSLATED);
  /** The number of moves, for a frame that wants it shown. */
  readonly moves = element("span");
  readonly el = element(
    "div",
    "o-stats",
    {},
    this.#score,
    element(
      "span",
      "",
      { title: _("A card of this rank starts each row") },
      // Translators: stands before the base rank's letter, with room for about 8 letters.
      _("Base"),
      " ",
      this.#base,
    ),
    this.#pass,
  );

  paint({ score, pass, moves, base }: Snapshot): void {
    setText(this.#score, `${score}/52`);
    setText(this.#base, RANK_LABELS[base - 1] ?? "");
    setText(this.#pass, pass);
    setText(this.moves, ngettext("{count} move", "{count} moves", moves));
  }
}
