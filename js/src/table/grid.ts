/** The foundations: one column for each rank, so that the rule can be seen. */

import { element, onChange, setAttributes, setText, times, UNTRANSLATED } from "../dom";
import { _ } from "../language";
import type { PlaceName, Row, Snapshot } from "../snapshot";
import { CardHolder } from "./card_holder";
import { columnOf, RANK_LABELS, rankName, SUIT_SYMBOLS, spoken, suitOf } from "./cards";

class GridRow {
  readonly place: string;
  readonly el: HTMLElement;
  readonly holders: CardHolder[];
  readonly #suit = element("span");

  constructor(readonly number: number) {
    this.place = `row ${number}`;
    this.holders = times(13, () => new CardHolder(this.place, "div", "o-slot"));
    const label = element(
      "span",
      "o-label",
      { "aria-hidden": "true", ...UNTRANSLATED },
      `${number}`,
      this.#suit,
    );
    const slots = this.holders.map(({ el }) => el);
    this.el = element("div", "o-row", { role: "group", tabindex: -1 }, label, ...slots);
  }

  readonly paint = onChange(([row, ready]: [Row, PlaceName[]]) => {
    const byColumn = new Map(row.cards.map((card) => [columnOf(card), card]));
    this.holders.forEach((holder, column) => {
      const card = byColumn.get(column) ?? null;
      const isReady = ready.includes(`slot ${this.number} ${column + 1}`);
      const label = card && _("{card}, row {number}", { card: spoken(card), number: this.number });
      holder.show(card, label, {
        "data-slot": !card && (isReady ? "ready" : row.open.includes(column + 1) && "open"),
      });
    });
    const ranks = row.open.map(rankName).join(", ");
    // Translators: read out after a row's cards. These are the ranks that it would take now.
    const open = _("Open for: {ranks}.", { ranks });
    setAttributes(this.el, { "aria-label": ranks ? `${row.text} ${open}` : row.text });
    setText(this.#suit, SUIT_SYMBOLS[suitOf(row.cards[0] ?? "")] ?? "");
  });
}

export class Grid {
  readonly rows = times(4, (index) => new GridRow(index + 1));
  readonly holders = this.rows.flatMap(({ holders }) => holders);
  readonly #ranks = RANK_LABELS.map((label) => element("span", "o-label", UNTRANSLATED, label));
  readonly el = element(
    "div",
    "o-grid",
    { role: "group", "aria-label": _("Foundations") },
    element("div", "o-ranks", { "aria-hidden": "true" }, element("span"), ...this.#ranks),
    ...this.rows.map(({ el }) => el),
  );

  readonly #paintBase = onChange((base: number) => {
    this.#ranks.forEach((label, column) => {
      const isBase = column === base - 1;
      label.classList.toggle("o-base", isBase);
      for (const { holders } of this.rows) holders[column]?.el.toggleAttribute("data-base", isBase);
    });
    const rank = rankName(base);
    setAttributes(this.el, { "aria-description": _("The base rank is {rank}.", { rank }) });
  });

  paint(snapshot: Snapshot): void {
    this.#paintBase(snapshot.base);
    const ready = Object.values(snapshot.tips).flatMap(({ fits, slot }) => (fits ? [slot] : []));
    snapshot.rows.forEach((row, index) => {
      this.rows[index]?.paint([row, ready.filter((slot) => slot.startsWith(`slot ${index + 1} `))]);
    });
  }
}
