/** The slider through the game's moves, with a mark at each real choice. */

import { element, onChange, setAttributes, setValue } from "../dom";
import { _, ngettext } from "../language";
import type { Session } from "../snapshot";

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

  constructor(private readonly goTo: (moves: number) => void) {
    this.#slider.oninput = () => goTo(Number(this.#slider.value));
    this.#marksEl.onkeydown = (event) => this.#moveAmongMarks(event);
  }

  /** While the slider `isAhead` of the table, as during a drag, it is left where it is. */
  paint({ length, choices, costly }: Line, moves: number, isAhead = false): void {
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
    setAttributes(this.#marksEl, { style: `grid-template-columns:${columns(choices, length)}` });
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

/**
 * A column for each stretch of moves. Each mark stands at the start of one, so the least width of a
 * column between two marks keeps them from covering each other.
 */
function columns(choices: number[], length: number): string {
  const stretches = [...choices, length].map((end, index) => {
    const isBetweenMarks = index > 0 && index < choices.length;
    const least = isBetweenMarks ? `min(14px, ${100 / choices.length}%)` : "0";
    return `minmax(${least}, ${end - (choices[index - 1] ?? 0)}fr)`;
  });
  return stretches.join(" ");
}
