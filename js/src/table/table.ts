/** The felt with everything on it, and the marks that point at things there. */

import { element, keepGreatestHeight, onChange, setAttributes, setText } from "../dom";
import type { PlaceName, Snapshot } from "../snapshot";
import { withCardNames } from "./cards";
import { Chain } from "./chain";
import { Geometry } from "./geometry";
import { Grid } from "./grid";
import { Packets, Unseen } from "./memory";
import { Piles } from "./piles";
import { Stats } from "./stats";

export class Table {
  readonly piles = new Piles();
  readonly grid = new Grid();
  readonly geometry = new Geometry();
  readonly holders = [...this.piles.holders, ...this.grid.holders];
  readonly ending = element("p", "o-ending");
  readonly #caption = element("p", "o-caption", { "aria-live": "polite" });
  readonly #unseen = new Unseen();
  readonly #packets = new Packets();
  readonly #chain = new Chain();
  readonly stats = new Stats();
  readonly el = element("div", "o-felt");
  readonly #places = new Map<PlaceName, HTMLElement>([
    ["stock", this.piles.stockButton.el],
    ...[this.piles.waste, ...this.piles.reserves].map(({ top, el }) => [top.place, el] as const),
    ...this.grid.rows.flatMap(({ place, number, el, holders }) => [
      [place, el] as const,
      ...holders.map((holder, column) => [`slot ${number} ${column + 1}`, holder.el] as const),
    ]),
  ]);
  readonly #marked = new Map<string, HTMLElement[]>();

  constructor(signal: AbortSignal) {
    const { stockAndWasteEl, reservesEl } = this.piles;
    const rows = element("div", "o-rows", {}, this.grid.el, this.#unseen.el, this.#chain.el);
    const layout = element(
      "div",
      "o-layout",
      {},
      stockAndWasteEl,
      reservesEl,
      rows,
      this.stats.el,
      this.ending,
    );
    this.el.append(layout, this.#packets.el, this.#caption, ...this.geometry.probes);
    keepGreatestHeight(this.#packets.el, signal);
  }

  focus(): void {
    this.piles.stockButton.el.focus({ preventScroll: true });
  }

  paint(snapshot: Snapshot): void {
    const { fanned, peek, memory, mentions, message } = snapshot;
    setAttributes(this.el, { "data-fanned": fanned, "data-peek": peek });
    this.piles.paint(snapshot);
    this.grid.paint(snapshot);
    const marks = snapshot.marks.map((name) => [name, mentions.includes(name) ? "mention" : ""]);
    this.markPlaces("data-mark", Object.fromEntries(marks));
    this.markPlaces(
      "data-chained",
      Object.fromEntries(message.chain.map(({ card }) => [card, ""])),
    );
    this.markPlaces("data-blamed", message.blamed ? { [message.blamed]: "" } : {});
    this.stats.paint(snapshot);
    this.#unseen.paint(memory?.unseen ?? null);
    this.#packets.paint(memory?.passes ?? []);
    this.#chain.paint(message.chain);
    this.#paintCaption(snapshot.caption);
    setText(this.ending, message.chain.length ? "" : snapshot.ending);
  }

  /** Scrolls the page, if need be, so that a place is on screen. */
  reveal(name: PlaceName): void {
    this.#find(name)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  #find(name: PlaceName): HTMLElement | undefined {
    return this.#places.get(name) ?? this.holders.find(({ card }) => card === name)?.el;
  }

  /** Sets an attribute on the named places, and removes it from all others. */
  markPlaces(attribute: string, values: Record<PlaceName, string>): void {
    for (const el of this.#marked.get(attribute) ?? []) el.removeAttribute(attribute);
    const marked = Object.entries(values).flatMap(([name, value]) => {
      const el = this.#find(name);
      el?.setAttribute(attribute, value);
      return el ? [el] : [];
    });
    this.#marked.set(attribute, marked);
  }

  readonly #paintCaption = onChange((caption: string) => {
    this.#caption.replaceChildren(...(caption ? withCardNames(caption) : []));
  });
}
