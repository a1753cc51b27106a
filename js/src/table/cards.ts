/** How cards look and what they are called. */

import art from "../../../osmosis_widget/engine/display/card_art.json";
import { element } from "../dom";
import type { Card } from "../snapshot";

type Lookup = Record<string, string>;

/** Stands for any face-down card. */
export const BACK = "back";
export const RANK_LABELS = "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ");
export const SUIT_SYMBOLS: Lookup = { C: "♣", D: "♦", H: "♥", S: "♠" };
const SUIT_NAMES: Lookup = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
const RANK_NAMES: Lookup = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };

export const suitOf = (card: Card): string => card.charAt(1);
export const columnOf = (card: Card): number => "A23456789TJQK".indexOf(card.charAt(0));
export const rankName = (rank: string): string => RANK_NAMES[rank] ?? rank;
export const spoken = (card: Card): string =>
  `${rankName(card.charAt(0))} of ${SUIT_NAMES[suitOf(card)]}`;

// Parsing SVG would be the largest cost of a move, so the deck is parsed once and then copied.
const DRAWINGS = new Map<Card, Node>();
for (const card of [
  BACK,
  ...Object.keys(art.ranks).flatMap((rank) => Object.keys(art.suits).map((suit) => rank + suit)),
]) {
  const holder = element("span");
  const drawing = card === BACK ? art.back : faceOf(card);
  holder.innerHTML = `<svg viewBox="0 0 60 90" aria-hidden="true">${drawing}</svg>`;
  DRAWINGS.set(card, holder.firstChild as Node);
}

export const drawingOf = (card: Card): Node | string => DRAWINGS.get(card)?.cloneNode(true) ?? "";

function faceOf(card: Card): string {
  const rank = card.charAt(0);
  const parts: Record<string, string | undefined> = {
    rank: (art.ranks as Lookup)[rank],
    suit: (art.suits as Lookup)[suitOf(card)],
    behind: (art.behind as Lookup)[rank],
    front: (art.front as Lookup)[rank],
  };
  const fill = (template: string) => template.replace(/{(\w+)}/g, (_, name) => parts[name] ?? "");
  parts.figure = fill(parts.front ? art.court : art.pip);
  return fill(art.face);
}

/** Text in which each "9♠" is set off, and is read aloud as "9 of spades". */
export function withCardNames(text: string): (Node | string)[] {
  return text.split(/((?:10|[2-9AJQK])[♣♦♥♠])/).map((part, index) => {
    if (index % 2 === 0) return part;
    const suit = "CDHS".charAt("♣♦♥♠".indexOf(part.slice(-1)));
    const name = spoken((part.length > 2 ? "T" : part.charAt(0)) + suit);
    return element("span", "o-name", { role: "img", "aria-label": name, "data-suit": suit }, part);
  });
}
