/** The buttons of a real choice: one for each card that can be chosen, and for waiting. */

import { element, onChange, setAttributes, setText } from "../dom";
import type { Option, Send } from "../snapshot";
import { cardName, spoken } from "../table/cards";

/** The labels of the options that are not cards. */
const WORDS: Record<string, string> = { draw: "Draw on", wait: "Wait" };

export class Options {
  readonly el = element("div", "o-options", { role: "group", "aria-label": "Options" });
  #parts: { button: HTMLElement; chance: HTMLElement }[] = [];

  constructor(private readonly send: Send) {}

  get buttons(): HTMLElement[] {
    return this.#parts.map(({ button }) => button);
  }

  paint(options: Option[]): void {
    this.#paintButtons(options.map(({ card }) => card));
    this.#parts.forEach((part, index) => {
      const { card, chance, played, remedy } = options[index] as Option;
      const percent = chance == null ? "" : `${Math.round(chance)}%`;
      const name = WORDS[card] ?? `Choose ${spoken(card)}`;
      const label = [name, percent && `${percent} to win`, played && "played", remedy && "better"];
      setText(part.chance, percent);
      setAttributes(part.button, {
        "aria-label": label.filter(Boolean).join(", "),
        "data-played": played,
        "data-primary": remedy,
      });
    });
  }

  /** The buttons are kept when only their chances change, so a hint does not take the focus. */
  readonly #paintButtons = onChange((cards: Option["card"][]) => {
    this.#parts = cards.map((card) => {
      const name = WORDS[card] ? element("span", "", {}, WORDS[card]) : cardName(card);
      const chance = element("span", "o-chance");
      const button = element("button", "o-button", { "data-choice": card }, name, chance);
      button.onclick = () => this.send("option", card);
      return { button, chance };
    });
    this.el.replaceChildren(...this.buttons);
  });
}
