/** The buttons of a real choice. */

import { element, onChange, setAttributes, setText } from "../dom";
import type { Card, Option, Send } from "../snapshot";
import { cardName, spoken } from "../table/cards";

export class Options {
  readonly el = element("div", "o-options", { role: "group", "aria-label": "Options" });

  constructor(private readonly send: Send) {}

  paint(options: Option[]): void {
    this.#paintButtons(options.map(({ card }) => card));
    options.forEach(({ card, chance, played }, index) => {
      const button = this.el.children[index] as Element;
      const percent = chance == null ? "" : `${Math.round(chance)}%`;
      const parts = [`Choose ${spoken(card)}`, percent && `${percent} to win`, played && "played"];
      setText(button.lastElementChild as Element, percent);
      setAttributes(button, {
        "aria-label": parts.filter(Boolean).join(", "),
        "data-played": played,
      });
    });
  }

  /** The buttons outlast a change of their chances, so that one keeps the focus through a hint. */
  readonly #paintButtons = onChange((cards: Card[]) => {
    const buttons = cards.map((card) => {
      const attributes = { "data-choice": card };
      const button = element("button", "o-button", attributes, cardName(card), element("span"));
      button.onclick = () => this.send("option", card);
      return button;
    });
    this.el.replaceChildren(...buttons);
  });
}
