/** The score, base rank, pass, move count and clock at the side of the felt. */

import { counted, element, setText, UNTRANSLATED } from "../dom";
import type { Snapshot } from "../snapshot";
import { RANK_LABELS } from "./cards";

export class Stats {
  readonly #score = element("b");
  readonly #pass = element("span");
  readonly #moves = element("span");
  readonly #base = element("span", "o-base", UNTRANSLATED);
  readonly clock = element("span", "", { role: "timer", "aria-label": "Time" });
  readonly el = element(
    "div",
    "o-stats",
    {},
    this.#score,
    element("span", "", { title: "A card of this rank starts each row" }, "Base ", this.#base),
    this.#pass,
  );

  constructor(isTimed: boolean) {
    if (isTimed) this.el.append(this.#moves, this.clock);
    // Until the table has the focus, keys go to the notebook, where D D deletes a cell.
    const cue = "Click the table before using keys";
    this.el.append(element("span", "o-focus-cue", { "aria-hidden": "true" }, cue));
  }

  paint({ score, pass, moves, base }: Snapshot): void {
    setText(this.#score, `${score}/52`);
    setText(this.#base, RANK_LABELS[base - 1] ?? "");
    setText(this.#pass, pass);
    setText(this.#moves, counted(moves, "move"));
  }
}
