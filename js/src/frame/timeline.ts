/** The slider through the game's moves, with a mark at each real choice. */

import { counted, element, onChange, setAttributes, setValue } from "../dom";
import type { Connection } from "../host/connection";
import type { Session } from "../snapshot";
import { markPositions } from "./mark_positions";

export class Timeline {
  readonly #slider = element("input", "", {
    type: "range",
    min: 0,
    "aria-label": "Timeline",
  });
  readonly #marks = element("div", "o-choice-marks");
  readonly el = element("div", "o-timeline", {}, this.#slider, this.#marks);
  #choices: number[] = [];
  #length = 0;

  constructor(
    private readonly connection: Connection,
    signal: AbortSignal,
  ) {
    this.#slider.oninput = () => connection.send("goto", this.#slider.value);
    const observer = new ResizeObserver(() => this.#placeMarks());
    observer.observe(this.el);
    signal.addEventListener("abort", () => observer.disconnect());
  }

  paint({ length, decisions, costly }: Session, moves: number): void {
    setAttributes(this.#slider, {
      max: length,
      "aria-valuetext": `after ${moves} of ${counted(length, "move")}`,
    });
    if (!this.connection.isWaitingFor("goto")) setValue(this.#slider, String(moves));
    this.#paintMarks(decisions);
    [this.#choices, this.#length] = [decisions, length];
    this.#placeMarks();
    decisions.forEach((before, index) => {
      const isCostly = costly.includes(before);
      const verdict = isCostly ? ": a better option was passed over" : "";
      const label = `Choice ${index + 1}, at move ${before + 1}${verdict}`;
      setAttributes(this.#marks.children[index] as Element, {
        title: label,
        "aria-label": label,
        "aria-current": before === moves && "step",
        "data-costly": isCostly,
      });
    });
  }

  #placeMarks(): void {
    if (!this.#choices.length) return;
    markPositions(this.#choices, this.#length, this.el.offsetWidth).forEach((at, index) => {
      setAttributes(this.#marks.children[index] as Element, { style: `--at:${at}` });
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
