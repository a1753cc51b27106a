/** The memory aids: the cards not yet seen, under their ranks, and the stock's known packets. */

import { element, onChange, setAttributes, times, UNTRANSLATED } from "../dom";
import { _, pgettext } from "../language";
import type { Memory, Pass, RanksBySuit } from "../snapshot";
import { cardName, rankName, spoken, suitDrawing, suitName } from "./cards";

const SUITS = ["C", "D", "S", "H"];

export class Unseen {
  readonly el = element("div", "o-unseen", { role: "img" });
  #columns: Element[][] | undefined;

  readonly paint = onChange((unseen: Memory["unseen"]) => {
    setAttributes(this.el, { "data-off": !unseen, "aria-label": unseen && describe(unseen) });
    if (!unseen) return;
    this.#columns ??= this.#makeColumns();
    this.#columns.forEach((pips, column) => {
      pips.forEach((pip, index) => {
        pip.toggleAttribute("data-seen", !unseen[SUITS[index] as string]?.includes(column + 1));
      });
    });
  });

  #makeColumns(): Element[][] {
    const columns = times(13, () => SUITS.map(suitDrawing));
    const title = _("Cards that have not been seen, each under its rank");
    const label = element("span", "o-label", { title }, _("Unseen"));
    this.el.append(label, ...columns.map((pips) => element("span", "o-pips", {}, ...pips)));
    return columns;
  }
}

function describe(unseen: RanksBySuit): string {
  const suits = SUITS.flatMap((suit) => {
    const ranks = (unseen[suit] ?? []).map(rankName);
    return ranks.length ? [`${suitName(suit)} ${ranks.join(", ")}`] : [];
  });
  return suits.length ? _("Unseen: {cards}.", { cards: suits.join("; ") }) : _("Unseen: none.");
}

/** When drawing three: the groups of cards that each draw will turn over. */
export class Packets {
  readonly el = element("div", "o-packets", { role: "group" });

  readonly paint = onChange((passes: Pass[]) => {
    setAttributes(this.el, { "data-off": !passes.length, "aria-label": _("Packets in the stock") });
    this.el.replaceChildren(
      ...passes.map(({ label, packets }) =>
        element("div", "", {}, element("span", "o-label", {}, label), ...packets.map(packet)),
      ),
    );
  });
}

/** A column of up to three cards. The lowest is the one that comes out on top. */
function packet(text: string): HTMLElement {
  const cards = text.split(" ");
  const told = cards.map((card) => (card === "?" ? pgettext("card", "unseen") : spoken(card)));
  // Translators: read out for a packet of up to three cards. The last of them comes out on top.
  const label = _("{cards} on top", { cards: told.join(", ") });
  const names = cards.map((card) => (card === "?" ? element("span", "", {}, "?") : cardName(card)));
  const attributes = { role: "img", "aria-label": label, ...UNTRANSLATED };
  return element("span", "o-packet", attributes, ...names);
}
