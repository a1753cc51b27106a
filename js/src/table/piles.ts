/** The waste, the stock and the reserves. */

import { type Attributes, element, setAttributes, setText, times } from "../dom";
import { _, ngettext, pgettext } from "../language";
import type { Card, None, Snapshot, Stock } from "../snapshot";
import { CardHolder } from "./card_holder";
import { BACK, spoken } from "./cards";

/** What a screen reader calls a pile. */
function pileName(place: string): string {
  if (place === "waste") return pgettext("pile", "waste");
  if (place === "stock") return pgettext("pile", "stock");
  return pgettext("pile", "reserve {number}", { number: place.slice(-1) });
}

/** The name of a top card, or of its place if there is none, for a screen reader. */
function topName(pile: string, card: Card | null, isEmpty: boolean, isPlayable: boolean): string {
  if (!card) return isEmpty ? _("{pile}, empty", { pile }) : _("{pile}, face down", { pile });
  const values = { card: spoken(card), pile };
  return isPlayable ? _("{card}, {pile}, playable", values) : _("{card}, {pile}", values);
}

/** The word on the stock's button, which is as wide as a card. */
function stockVerb(move: Stock["move"]): string {
  // Translators: these three stand on the stock, with room for about 8 letters in a line.
  if (move === "draw") return pgettext("stock", "Draw");
  return move === "redeal" ? pgettext("stock", "Redeal") : pgettext("stock", "Empty");
}

/** Paints the top card of a pile. `below` counts the cards under it, and is -1 for no pile. */
function showTop(
  top: CardHolder,
  card: Card | None,
  snapshot: Snapshot,
  below: number,
  attributes: Attributes = {},
): void {
  const playable = !!card && !!snapshot.tips[card]?.fits;
  const picked = snapshot.course?.picked;
  const isWrong = !!card && !!snapshot.course?.wrong.includes(card);
  const name = topName(pileName(top.place), card ?? null, below < 0, playable);
  const label = isWrong ? _("{card}, wrong answer", { card: name }) : name;
  // While a card is on its way and Python has not answered, the one that it uncovered is unknown.
  top.show(card ?? (below < 0 ? null : BACK), label, {
    "data-playable": playable,
    "data-wrong": isWrong,
    "aria-description": card && ngettext("{count} card under it", "{count} cards under it", below),
    "aria-pressed": card && picked ? String(picked.includes(card)) : null,
    tabindex: card ? null : -1,
    ...attributes,
  });
}

/** A spread pile. Its top card is a button that stays in one place, with the rest to its left. */
class Fan {
  readonly el: HTMLElement;
  readonly covered: CardHolder[];
  readonly top: CardHolder;

  constructor(place: string, className: string, size: number) {
    this.covered = times(size - 1, () => new CardHolder(place, "div"));
    this.top = new CardHolder(place, "button", "o-top");
    this.el = element("div", `o-pile ${className}`, {}, ...this.covered.map(({ el }) => el));
    this.el.append(this.top.el);
  }

  paint(cards: (Card | None)[], count: number, snapshot: Snapshot): void {
    const last = Math.max(cards.length - 1, 0);
    this.covered.forEach((holder, index) => {
      const card = index < last ? (cards[index] ?? BACK) : null;
      const label =
        card && card !== BACK
          ? _("{card}, {pile}, covered", { card: spoken(card), pile: pileName(holder.place) })
          : null;
      holder.show(card, label, {
        style: `--i:${last - index}`,
        hidden: !card,
        "data-facedown": card === BACK,
      });
    });
    showTop(this.top, cards[last] ?? null, snapshot, count - 1);
    setAttributes(this.el, { style: `--last:${last}` });
  }
}

export class Piles {
  readonly waste = new Fan("waste", "o-waste", 3);
  readonly reserves = times(4, (index) => new Fan(`reserve ${index + 1}`, "o-reserve", 4));
  /** The control that draws or redeals. */
  readonly stockButton = new CardHolder("stock", "button", "o-stock-button");
  /** The card that lies face up on an open stock. */
  readonly openCard = new CardHolder("stock", "button", "o-top");
  // The cards that show while the top one is dragged or still on its way.
  readonly #underWaste = new CardHolder("waste", "div", "o-under");
  readonly #underStock = new CardHolder("stock", "div", "o-under");
  readonly #wasteCount = element("span", "o-label");
  readonly #stockCount = element("span", "o-label");
  readonly #stockLabel = element("span", "o-stock-label");
  readonly stock = element("div", "o-pile o-stock");
  readonly stockAndWasteEl = element("div", "o-stock-and-waste");
  readonly reservesEl = element("div", "o-reserves");
  readonly tops = [...this.reserves.map(({ top }) => top), this.waste.top, this.openCard];
  readonly holders = [
    ...[...this.reserves, this.waste].flatMap(({ covered }) => covered),
    ...this.tops,
    this.#underWaste,
  ];

  constructor() {
    this.waste.el.prepend(this.#underWaste.el);
    this.stockButton.el.dataset.pile = "stock";
    this.stockButton.el.prepend(this.#stockLabel);
    this.stock.append(this.#underStock.el, this.openCard.el, this.stockButton.el);
    this.stockAndWasteEl.append(
      element("div", "", {}, this.#wasteCount, this.waste.el),
      element("div", "", {}, this.#stockCount, this.stock),
    );
    this.reservesEl.append(
      element("span", "o-label", {}, _("Reserves")),
      ...this.reserves.map(({ el }) => el),
    );
  }

  paint(snapshot: Snapshot): void {
    const { waste, reserves } = snapshot;
    setAttributes(this.reservesEl, { hidden: reserves.length === 0 });
    this.reserves.forEach((fan, index) => {
      const cards = reserves[index] ?? [];
      fan.paint(cards, cards.length, snapshot);
    });
    this.waste.paint(waste.cards, waste.count, snapshot);
    this.#underWaste.show(waste.under ?? null, null, {
      style: depth(waste.count - waste.cards.length),
    });
    // Translators: this and "Stock {number}" stand over a pile, with room for about 10 letters.
    setText(this.#wasteCount, _("Waste {number}", { number: waste.count }));
    this.#paintStock(snapshot);
  }

  #paintStock(snapshot: Snapshot): void {
    const { open, card, count, move } = snapshot.stock;
    const verb = stockVerb(move);
    // Translators: read out for the stock. {verb} is Draw, Redeal or Empty.
    const label = ngettext("{verb}, stock, {count} card", "{verb}, stock, {count} cards", count, {
      verb,
    });
    this.stockButton.show(count && !open ? BACK : null, label, { "data-move": move });
    setText(this.#stockLabel, verb);
    showTop(this.openCard, card, snapshot, count - 1, { hidden: !open || !count });
    this.#underStock.show(count > 1 ? BACK : null, null, { style: depth(count - 1) });
    setAttributes(this.stock, { "data-open": open });
    setText(this.#stockCount, _("Stock {number}", { number: count }));
  }
}

/** How thick a pile of this many cards looks. */
function depth(count: number): string {
  return `--depth:${Math.min(Math.ceil(count / 8), 4)}`;
}
