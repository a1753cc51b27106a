/** Lets a clicked card move before Python has answered, to where Python said that it would land. */

import type { Card, Snapshot } from "../snapshot";
import { columnOf } from "./cards";

/** The table as it will look if this card is accepted. The next snapshot has the last word. */
export function withCardLanded(snapshot: Snapshot, card: Card): Snapshot {
  const { landings, rows, reserves, waste, stock, tips, marks } = snapshot;
  const row = rows[Number(landings[card]?.split(" ")[1]) - 1];
  // Two cards can have been promised the same slot.
  if (!row || row.cards.some((other) => columnOf(other) === columnOf(card))) return snapshot;
  const without = <Item>(pile: Item[]) => pile.filter((other) => other !== card);
  const landed: Snapshot = {
    ...snapshot,
    rows: rows.map((other) => (other === row ? { ...row, cards: [...row.cards, card] } : other)),
    reserves: reserves.map(without),
    tips: Object.fromEntries(Object.entries(tips).filter(([other]) => other !== card)),
    marks: without(marks),
  };
  if (stock.card === card) landed.stock = { ...stock, card: null, count: stock.count - 1 };
  if (waste.cards.includes(card)) {
    const cards = [...(waste.under ? [waste.under] : []), ...without(waste.cards)];
    landed.waste = { cards, under: null, count: waste.count - 1 };
  }
  return landed;
}
