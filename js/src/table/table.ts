/** The felt with everything on it, and the marks that point at things there. */

import { element, onChange, setAttributes, setText } from "../dom";
import type { Snapshot, SpotName } from "../snapshot";
import { withCardNames } from "./cards";
import { Grid } from "./grid";
import { Piles } from "./piles";

const ENDINGS = { playing: "", won: "You won!", lost: "Game over: no card fits" };

export class Table {
  readonly piles = new Piles();
  readonly grid = new Grid();
  readonly spots = [...this.piles.spots, ...this.grid.spots];
  readonly ending = element("p", "o-ending");
  private readonly caption = element("p", "o-caption", { "aria-live": "polite" });
  readonly el = element(
    "div",
    "o-felt",
    {},
    element("div", "o-layout", {}, this.piles.talonEl, this.piles.reservesEl, this.grid.el),
    this.caption,
    this.ending,
  );
  private readonly places = new Map<SpotName, HTMLElement>([
    ["stock", this.piles.turn.el],
    ...[this.piles.waste, ...this.piles.reserves].map(({ top, el }) => [top.place, el] as const),
    ...this.grid.rows.flatMap(({ place, number, el, spots }) => [
      [place, el] as const,
      ...spots.map((spot, column) => [`slot ${number} ${column + 1}`, spot.el] as const),
    ]),
  ]);
  private readonly flagged = new Map<string, HTMLElement[]>();

  paint(snapshot: Snapshot): void {
    setAttributes(this.el, { "data-fanned": snapshot.fanned, "data-peek": snapshot.peek });
    this.piles.paint(snapshot);
    this.grid.paint(snapshot);
    this.flag("data-mark", Object.fromEntries(snapshot.marks.map((name) => [name, ""])));
    this.paintCaption(snapshot.caption);
    setText(this.ending, ENDINGS[snapshot.status]);
  }

  /** Gives the named spots these values of an attribute, and takes it from all others. */
  flag(attribute: string, values: Record<SpotName, string>): void {
    for (const el of this.flagged.get(attribute) ?? []) el.removeAttribute(attribute);
    const flagged = Object.entries(values).flatMap(([name, value]) => {
      const el = this.places.get(name) ?? this.spots.find(({ card }) => card === name)?.el;
      el?.setAttribute(attribute, value);
      return el ? [el] : [];
    });
    this.flagged.set(attribute, flagged);
  }

  private readonly paintCaption = onChange((caption: string) => {
    this.caption.replaceChildren(...(caption ? withCardNames(caption) : []));
  });
}
