/** The memory aids: the cards not yet seen, under their ranks, and the stock's known packets. */

import { element, onChange, setAttributes, times, UNTRANSLATED } from "../dom";
import type { Memory, Pass, RanksBySuit } from "../snapshot";
import { cardName, RANK_LABELS, rankName, SUIT_NAMES, spoken, suitDrawing } from "./cards";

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
    const title = "Cards that have not been seen, each under its rank";
    const label = element("span", "o-label", { title }, "Unseen");
    this.el.append(label, ...columns.map((pips) => element("span", "o-pips", {}, ...pips)));
    return columns;
  }
}

function describe(unseen: RanksBySuit): string {
  const suits = SUITS.flatMap((suit) => {
    const ranks = (unseen[suit] ?? []).map((rank) => rankName(RANK_LABELS[rank - 1] ?? ""));
    return ranks.length ? [`${SUIT_NAMES[suit]} ${ranks.join(", ")}`] : [];
  });
  return `Unseen: ${suits.join("; ") || "none"}.`;
}

/** When drawing three: the groups of cards that each draw will turn over. */
export class Packets {
  readonly el = element("div", "o-packets", { role: "group" });

  readonly paint = onChange((passes: Pass[]) => {
    setAttributes(this.el, { "data-off": !passes.length, "aria-label": "Packets in the stock" });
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
  const label = cards.map((card) => (card === "?" ? "unseen" : spoken(card))).join(", ");
  const names = cards.map((card) => (card === "?" ? element("span", "", {}, "?") : cardName(card)));
  const attributes = { role: "img", "aria-label": `${label} on top`, ...UNTRANSLATED };
  return element("span", "o-packet", attributes, ...names);
}
