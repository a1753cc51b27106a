/** The slider through the game's moves, with a mark at each real choice. */

import { counted, element, onChange, setAttributes, setValue } from "../dom";
import type { Connection } from "../host/connection";
import type { Session } from "../snapshot";

const MARK_PIXELS = 14;

export class Timeline {
  readonly #slider = element("input", "", {
    type: "range",
    min: 0,
    "aria-label": "Timeline",
  });
  readonly #marks = element("div", "o-choice-marks");
  readonly el = element("div", "o-timeline", {}, this.#slider, this.#marks);

  constructor(private readonly connection: Connection) {
    this.#slider.oninput = () => connection.send("goto", this.#slider.value);
  }

  paint({ length, decisions, costly }: Session, moves: number): void {
    setAttributes(this.#slider, {
      max: length,
      "aria-valuetext": `after ${moves} of ${counted(length, "move")}`,
    });
    if (!this.connection.isWaitingFor("goto")) setValue(this.#slider, String(moves));
    this.#paintMarks(decisions);
    if (!decisions.length) return;
    // Marks that would cover each other stand side by side.
    const gap = 1 / Math.max(this.el.offsetWidth / MARK_PIXELS - 1, decisions.length);
    let at = -gap;
    decisions.forEach((before, index) => {
      at = Math.min(Math.max(before / length, at + gap), 1 - (decisions.length - 1 - index) * gap);
      const isCostly = costly.includes(before);
      const verdict = isCostly ? ": a better option was passed over" : "";
      const label = `Choice ${index + 1}, at move ${before + 1}${verdict}`;
      setAttributes(this.#marks.children[index] as Element, {
        title: label,
        "aria-label": label,
        "aria-current": before === moves && "step",
        "data-costly": isCostly,
        style: `--at:${at}`,
      });
    });
  }

  readonly #paintMarks = onChange((decisions: number[]) => {
    const marks = decisions.map((before) => {
      const mark = element("button");
      mark.onclick = () => this.connection.send("goto", String(before));
      return mark;
    });
    this.#marks.replaceChildren(...marks);
  });
}
