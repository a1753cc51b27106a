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
      // A tap leaves the focus on the pile, but is not a question about the card that it uncovers.
      holder.el.addEventListener("click", (event) => {
        if ((event as PointerEvent).pointerType === "touch") this.#pointAt();
      });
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
