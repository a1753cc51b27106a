/** The chain of a review: the cards that block each other, in a line with arrows between them. */

import { element, onChange, setAttributes } from "../dom";
import { pgettext } from "../language";
import type { ChainStep } from "../snapshot";
import { CardHolder } from "./card_holder";
import { spoken } from "./cards";

function linkText(link: ChainStep["link"]): string {
  // Translators: over an arrow between two small cards. The first is covered by the second.
  if (link === "lies under") return pgettext("between cards", "lies under");
  // Translators: over an arrow between two small cards. The second must be played first.
  return link ? pgettext("between cards", "needs") : "";
}

export class Chain {
  readonly el = element("div", "o-chain", { role: "img" });

  readonly paint = onChange((steps: ChainStep[]) => {
    const told = steps.map(({ card, link }) => `${spoken(card)} ${linkText(link)}`).join(" ");
    setAttributes(this.el, { hidden: !steps.length, "aria-label": told.trim() });
    this.el.replaceChildren(
      ...steps.map(({ card, link }) => {
        const holder = new CardHolder("chain", "div", "o-small");
        holder.show(card);
        return element(
          "div",
          "",
          {},
          holder.el,
          link ? element("span", "o-link", {}, linkText(link)) : "",
        );
      }),
    );
  });
}
