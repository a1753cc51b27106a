/** A fixed place on the table that shows one card, or none. */

import { type Attributes, element, setAttributes } from "../dom";
import type { Card } from "../snapshot";
import { BACK, drawingOf, suitOf } from "./cards";

/**
 * The holder never moves: only its `face` is animated. So it keeps the focus, and takes clicks,
 * while a card is still gliding in from somewhere else.
 */
export class CardHolder {
  readonly el: HTMLElement;
  readonly face = element("span", "o-face");
  /** The card that lies face up here. */
  card: Card | null = null;
  #drawn: Card | null = null;
  #described = "";

  constructor(
    /** The pile or row that it belongs to. */
    readonly place: string,
    tag: "button" | "div",
    className = "",
  ) {
    this.el = element(tag, `o-holder ${className}`, {}, this.face);
  }

  /** Shows a card, `BACK` or nothing. Without a label it is only decoration. */
  show(card: Card | null, label: string | null = null, attributes: Attributes = {}): void {
    // A move changes two or three holders, and asking the DOM about the rest is what takes time.
    const description = `${card}${label}${Object.values(attributes)}`;
    if (description === this.#described) return;
    this.#described = description;
    this.card = card === BACK ? null : card;
    if (card !== this.#drawn) {
      this.#drawn = card;
      this.face.replaceChildren(...(card ? [drawingOf(card)] : []));
      setAttributes(this.face, { "data-suit": this.card && suitOf(this.card) });
    }
    setAttributes(this.el, {
      "data-card": label && this.card,
      translate: this.card && "no",
      "aria-label": label,
      role: label && this.el.tagName !== "BUTTON" ? "img" : null,
      ...attributes,
    });
  }
}
