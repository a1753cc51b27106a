/** The buttons of a real choice: one for each card that can be chosen, and for waiting. */

import { element, onChange, setAttributes, setText } from "../dom";
import { _, pgettext } from "../language";
import type { Option, Send } from "../snapshot";
import { cardName, spoken } from "../table/cards";

/** The label of an option that is not a card. */
function wordFor(option: string): string | undefined {
  // Translators: a small button, for passing the offered cards by and going on through the stock.
  if (option === "draw") return _("Draw on");
  // Translators: a small button, for putting a choice off.
  if (option === "wait") return _("Wait");
  return undefined;
}

export class Options {
  readonly el = element("div", "o-options", { role: "group", "aria-label": _("Options") });
  #parts: { button: HTMLElement; chance: HTMLElement }[] = [];

  constructor(private readonly send: Send) {}

  get buttons(): HTMLElement[] {
    return this.#parts.map(({ button }) => button);
  }

  paint(options: Option[]): void {
    this.#paintButtons(options.map(({ card }) => card));
    this.#parts.forEach((part, index) => {
      const { card, chance, played, remedy } = options[index] as Option;
      const percent = chance == null ? "" : _("{number}%", { number: Math.round(chance) });
      const name = wordFor(card) ?? _("Choose {card}", { card: spoken(card) });
      // Translators: a tiny tag under the option that was taken.
      const tag = played && pgettext("option", "played");
      const odds = percent && _("{percent} to win", { percent });
      const label = [name, odds, tag, remedy && pgettext("option", "better")];
      setText(part.chance, percent);
      setAttributes(part.button, {
        "aria-label": label.filter(Boolean).join(", "),
        "data-played": tag,
        "data-primary": remedy,
      });
    });
  }

  /** The buttons are kept when only their chances change, so a hint does not take the focus. */
  readonly #paintButtons = onChange((cards: Option["card"][]) => {
    this.#parts = cards.map((card) => {
      const word = wordFor(card);
      const name = word ? element("span", "", {}, word) : cardName(card);
      const chance = element("span", "o-chance");
      const button = element("button", "o-button", { "data-choice": card }, name, chance);
      button.onclick = () => this.send("option", card);
      return { button, chance };
    });
    this.el.replaceChildren(...this.buttons);
  });
}
