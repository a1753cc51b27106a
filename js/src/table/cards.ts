/** How cards look and what they are called. */

import art from "../../../osmosis_widget/engine/display/card_art.json";
import { element, UNTRANSLATED } from "../dom";
import { _, pgettext } from "../language";
import type { Card } from "../snapshot";

type Lookup = Record<string, string>;

/** Stands for any face-down card. */
export const BACK = "back";
export const RANK_LABELS = "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ");
export const SUIT_SYMBOLS: Lookup = { C: "♣", D: "♦", H: "♥", S: "♠" };

export const suitOf = (card: Card): string => card.charAt(1);
export const columnOf = (card: Card): number => "A23456789TJQK".indexOf(card.charAt(0));

export function suitName(suit: string): string {
  const names: Lookup = {
    C: pgettext("suit", "clubs"),
    D: pgettext("suit", "diamonds"),
    H: pgettext("suit", "hearts"),
    S: pgettext("suit", "spades"),
  };
  return names[suit] ?? "";
}

/** The name of a rank from 1 to 13. */
export function rankName(rank: number): string {
  const names: Record<number, string> = {
    1: pgettext("rank", "ace"),
    11: pgettext("rank", "jack"),
    12: pgettext("rank", "queen"),
    13: pgettext("rank", "king"),
  };
  return names[rank] ?? `${rank}`;
}

export const spoken = (card: Card): string =>
  _("{rank} of {suit}", { rank: rankName(columnOf(card) + 1), suit: suitName(suitOf(card)) });

// Parsing SVG would be the largest cost of a move, so each drawing is parsed once and then copied.
// None is parsed before it is needed, since anywidget gives a module little time to load.
const drawings = new Map<string, Element>();

function drawing(name: string, box: string, content: () => string): Element {
  if (!drawings.has(name)) {
    const holder = element("span");
    holder.innerHTML = `<svg viewBox="${box}" aria-hidden="true">${content()}</svg>`;
    drawings.set(name, holder.firstChild as Element);
  }
  return drawings.get(name)?.cloneNode(true) as Element;
}

export const drawingOf = (card: Card): Element =>
  drawing(card, "0 0 60 90", () => (card === BACK ? art.back : faceOf(card)));

export function suitDrawing(suit: string): Element {
  const pip = drawing(suit, "-10 -11 20 22", () => `<path d="${(art.suits as Lookup)[suit]}"/>`);
  pip.setAttribute("data-suit", suit);
  return pip;
}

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

/** A card's name, drawn like "9♠" in its suit's colour, and read aloud as "9 of spades". */
export function cardName(card: Card): HTMLElement {
  const attributes = { role: "img", "aria-label": spoken(card), "data-suit": suitOf(card) };
  const label = `${RANK_LABELS[columnOf(card)]}${SUIT_SYMBOLS[suitOf(card)]}`;
  return element("span", "o-name", { ...attributes, ...UNTRANSLATED }, label);
}

/** Splits a text into plain parts and a `cardName` for each card, such as "9♠", that it names. */
export function withCardNames(text: string): (Node | string)[] {
  return text.split(/((?:10|[2-9AJQK])[♣♦♥♠])/).map((part, index) => {
    if (index % 2 === 0) return part;
    const suit = "CDHS".charAt("♣♦♥♠".indexOf(part.slice(-1)));
    return cardName((part.length > 2 ? "T" : part.charAt(0)) + suit);
  });
}
