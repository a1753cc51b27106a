/** The chain of a review: the cards that block each other, in a line with arrows between them. */

import { element, onChange, setAttributes } from "../dom";
import type { ChainStep } from "../snapshot";
import { CardHolder } from "./card_holder";
import { spoken } from "./cards";

export class Chain {
  readonly el = element("div", "o-chain", { role: "img" });

  readonly paint = onChange((steps: ChainStep[]) => {
    const told = steps.map(({ card, link }) => `${spoken(card)} ${link ?? ""}`).join(" ");
    setAttributes(this.el, { hidden: !steps.length, "aria-label": told.trim() });
    this.el.replaceChildren(
      ...steps.map(({ card, link }) => {
        const holder = new CardHolder("chain", "div", "o-small");
        holder.show(card);
        return element("div", "", {}, holder.el, link ? element("span", "o-link", {}, link) : "");
      }),
    );
  });
}
