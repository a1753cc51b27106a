/** Shows, for the card that is pointed at or focused, its slot and what allows or blocks it. */

import type { Snapshot, SpotName } from "../snapshot";
import type { Spot } from "./card_holder";
import type { Table } from "./table";

export class Assist {
  #attended: Spot | undefined;

  constructor(
    private readonly table: Table,
    private readonly current: () => Snapshot,
    private readonly showText: (text: string) => void,
  ) {
    for (const spot of table.piles.tops) {
      spot.el.onpointerenter = spot.el.onfocus = () => this.#attend(spot);
      spot.el.onpointerleave = spot.el.onblur = () => this.#attended === spot && this.#attend();
    }
  }

  paint(): void {
    const { tips, message } = this.current();
    const tip = tips[this.#attended?.card ?? message.refused ?? ""];
    const roles: Record<SpotName, string> = {};
    if (tip) roles[tip.slot] = tip.fits ? "lands" : "waits";
    if (tip?.cause) roles[tip.cause] = tip.fits ? "allows" : "blocks";
    this.table.flag("data-tip", roles);
    this.showText(tip && !message.text.includes(tip.text) ? tip.text : "");
  }

  #attend(spot?: Spot): void {
    this.#attended = spot;
    this.paint();
  }
}
