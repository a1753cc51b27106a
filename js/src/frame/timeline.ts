/** The slider through the game's moves, with a mark at each real choice. */

import { element, onChange, setAttributes, setValue } from "../dom";
import { _, ngettext } from "../language";
import type { Session } from "../snapshot";
import { markPositions } from "./mark_positions";

type Line = Pick<Session, "length" | "choices" | "costly">;

const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export class Timeline {
  readonly #slider = element("input", "", { type: "range", min: 0, "aria-label": _("Timeline") });
  readonly #marksEl = element("div", "o-choice-marks", {
    role: "toolbar",
    // Translators: the marks on the timeline, for a screen reader.
    "aria-label": _("Real choices"),
  });
  readonly el = element("div", "o-timeline", {}, this.#slider, this.#marksEl);
  #marks: HTMLElement[] = [];
  #line: Line = { length: 0, choices: [], costly: [] };

  constructor(
    private readonly goTo: (moves: number) => void,
    signal: AbortSignal,
  ) {
    this.#slider.oninput = () => goTo(Number(this.#slider.value));
    this.#marksEl.onkeydown = (event) => this.#moveAmongMarks(event);
    const observer = new ResizeObserver(() => this.#placeMarks());
    observer.observe(this.el);
    signal.addEventListener("abort", () => observer.disconnect());
  }

  /** While the slider `isAhead` of the table, as during a drag, it is left where it is. */
  paint(line: Line, moves: number, isAhead = false): void {
    const { length, choices, costly } = line;
    this.#line = line;
    setAttributes(this.#slider, {
      max: length,
      "aria-valuetext": ngettext(
        "after {moves} of {count} move",
        "after {moves} of {count} moves",
        length,
        { moves },
      ),
    });
    if (!isAhead) setValue(this.#slider, String(moves));
    this.#paintMarks(choices);
    this.#placeMarks();
    choices.forEach((before, index) => {
      const isCostly = costly.includes(before);
      const values = { number: index + 1, move: before + 1 };
      const label = isCostly
        ? _("Choice {number}, at move {move}: a better option was passed over", values)
        : _("Choice {number}, at move {move}", values);
      setAttributes(this.#marks[index] as Element, {
        title: label,
        "aria-label": label,
        "aria-current": before === moves && "step",
        "data-costly": isCostly,
      });
    });
  }

  #placeMarks(): void {
    const { choices, length } = this.#line;
    if (!choices.length) return;
    markPositions(choices, length, this.el.offsetWidth).forEach((at, index) => {
      setAttributes(this.#marks[index] as Element, { style: `--at:${at}` });
    });
  }

  /** The marks are one Tab stop, and the arrows move among them. */
  #moveAmongMarks(event: KeyboardEvent): void {
    const step = ARROWS[event.key];
    if (!step) return;
    event.preventDefault();
    event.stopPropagation();
    this.#marks[this.#marks.indexOf(event.target as HTMLElement) + step]?.focus();
  }

  readonly #paintMarks = onChange((choices: number[]) => {
    this.#marks = choices.map((before, index) => {
      const mark = element("button", "", { tabindex: index ? -1 : 0 });
      mark.onclick = ({ detail }) => {
        this.goTo(before);
        // After a click or a tap, the arrows are wanted for the moves around this choice.
        if (detail) this.#slider.focus({ preventScroll: true });
      };
      mark.onfocus = () => {
        for (const other of this.#marks) other.tabIndex = other === mark ? 0 : -1;
      };
      return mark;
    });
    this.#marksEl.replaceChildren(...this.#marks);
    this.#marksEl.hidden = !choices.length;
  });
}
