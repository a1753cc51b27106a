/** Shows, for the card that is pointed at or focused, its slot and what allows or blocks it. */

import type { PlaceName, Snapshot } from "../snapshot";
import type { CardHolder } from "./card_holder";
import type { Table } from "./table";

export class Assist {
  /** False while the table is disabled. */
  isPointingAllowed = true;
  #pointedAt: CardHolder | undefined;

  constructor(
    private readonly table: Table,
    private readonly current: () => Snapshot,
    private readonly showText: (text: string) => void,
  ) {
    for (const holder of table.piles.tops) {
      holder.el.onpointerenter = holder.el.onfocus = () => this.#pointAt(holder);
      holder.el.onpointerleave = holder.el.onblur = () =>
        this.#pointedAt === holder && this.#pointAt();
    }
  }

  paint(): void {
    const { tips, message } = this.current();
    const pointedAt = this.isPointingAllowed ? this.#pointedAt : undefined;
    const tip = tips[pointedAt?.card ?? message.refused ?? ""];
    const roles: Record<PlaceName, string> = {};
    if (tip) roles[tip.slot] = tip.fits ? "lands" : "waits";
    if (tip?.cause) roles[tip.cause] = tip.fits ? "allows" : "blocks";
    this.table.markPlaces("data-tip", roles);
    this.showText(tip && !message.text.includes(tip.text) ? tip.text : "");
  }

  #pointAt(holder?: CardHolder): void {
    this.#pointedAt = holder;
    this.paint();
  }
}
