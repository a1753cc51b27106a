/** Animation, derived from the difference between two snapshots. It never holds up input. */

import { element } from "../dom";
import type { Card, Snapshot } from "../snapshot";
import type { CardHolder } from "./card_holder";
import { SUIT_SYMBOLS } from "./cards";
import type { Box } from "./geometry";
import type { Table } from "./table";

const GLIDE_MS = 240;
/** A glide starts this far in, so that its very first frame shows movement. */
const FRAME_MS = 16;
const SHORTEST_GLIDE_MS = 50;
const LONGEST_STAGGER_MS = 900;

/** One card's movement to the holder where it now lies. `flips` turns it face up on the way. */
interface Glide {
  to: CardHolder;
  from: Box;
  flips: boolean;
}

export class Animator {
  readonly #reduced = matchMedia("(prefers-reduced-motion: reduce)");
  readonly #drops = new Map<Card, Box>();
  #holderOf = new Map<Card, CardHolder>();
  #shown: Snapshot | undefined;
  #shownAt = 0;
  #frame = 0;

  constructor(
    private readonly table: Table,
    signal: AbortSignal,
  ) {
    signal.addEventListener("abort", () => cancelAnimationFrame(this.#frame));
  }

  /** Measuring waits for the frame, so that a burst of snapshots costs one layout. */
  update(snapshot: Snapshot): void {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame((time) => {
      if (this.#shown && !this.#reduced.matches) {
        this.#animate(this.#shown, snapshot, time - this.#shownAt);
      }
      if (snapshot.moves !== this.#shown?.moves) this.#shownAt = time;
      this.#shown = snapshot;
      this.#holderOf = new Map(this.table.holders.flatMap((s) => (s.card ? [[s.card, s]] : [])));
      this.#drops.clear();
    });
  }

  /** Makes a dragged card glide from where it was let go. */
  dropped(card: Card, at: Box): void {
    this.#drops.set(card, at);
  }

  #animate(before: Snapshot, now: Snapshot, sinceLastMove: number): void {
    const glides = this.#glides(before, now);
    const stagger = glides.length > 5 ? Math.min(40, LONGEST_STAGGER_MS / glides.length) : 0;
    const targets = glides.map(({ to }) => this.table.geometry.boxOf(to.el));
    glides.forEach((glide, index) => {
      // A pile's next card would cut this one's glide short, so in quick play it keeps the pace.
      const isQuickPlay = sinceLastMove < GLIDE_MS && !glide.to.place.startsWith("row");
      const duration = isQuickPlay ? Math.max(sinceLastMove, SHORTEST_GLIDE_MS) : GLIDE_MS;
      glide.flips &&= duration > GLIDE_MS / 2;
      startGlide(glide, targets[index] as Box, index * stagger - FRAME_MS, duration);
    });
    if (now.message.id !== before.message.id && now.message.refused) {
      const shake = { translate: ["0", "-5px", "5px", "-3px", "3px", "0"] };
      this.table.holders.find(({ card }) => card === now.message.refused)?.face.animate(shake, 300);
    }
    if (now.status === "won" && before.status !== "won") {
      this.#celebrate(GLIDE_MS + glides.length * stagger);
    }
  }

  #glides(before: Snapshot, now: Snapshot): Glide[] {
    const { stock, stockButton, waste } = this.table.piles;
    const isNewDeal = before.deal !== now.deal;
    const glides: Glide[] = [];
    const add = (to: CardHolder, from: HTMLElement | Box, flips: boolean) =>
      glides.push({
        to,
        from: from instanceof HTMLElement ? this.table.geometry.boxOf(from) : from,
        flips,
      });

    for (const holder of this.table.holders) {
      if (!holder.card) continue;
      const origin = this.#holderOf.get(holder.card);
      const drop = this.#drops.get(holder.card);
      if (isNewDeal) add(holder, stock, true);
      else if (drop) add(holder, drop, false);
      else if (origin) {
        if (origin.place !== holder.place) add(holder, origin.el, false);
      } else if (holder.place.startsWith("row")) add(holder, stock, true);
      else if (holder.place !== "waste") add(holder, holder.el, true);
      else if (now.stock.count < before.stock.count) add(holder, stock, true);
    }
    if (!isNewDeal && !now.stock.open && now.stock.count > before.stock.count) {
      add(stockButton, waste.el, true);
    }
    return glides;
  }

  #celebrate(delay: number): void {
    const { grid, ending, el } = this.table;
    grid.holders.forEach(({ face }, index) => {
      const wave = { translate: ["0 0", "0 -22%", "0 0"], rotate: ["0deg", "-6deg", "0deg"] };
      const offset = (index % 13) * 55 + Math.floor(index / 13) * 80;
      face.animate(wave, { duration: 650, delay: delay + offset, iterations: 2, easing: "ease" });
    });
    const pop = { opacity: [0, 1, 1], scale: [0.4, 1.12, 1] };
    ending.animate(pop, { duration: 450, delay, fill: "backwards" });
    const { offsetWidth: width, offsetHeight: height } = el;
    const symbols = Object.values(SUIT_SYMBOLS);
    for (let index = 0; index < 48; index++) {
      const style = `color:hsl(${index * 47} 95% 62%)`;
      const piece = element("span", "o-confetti", { "aria-hidden": "true", style });
      piece.append(symbols[index % 4] ?? "");
      const [x, y] = [(Math.random() - 0.5) * width * 0.9, -Math.random() * height * 0.45];
      const path = {
        translate: ["0 0", `${x * 0.8}px ${y}px`, `${x}px ${height * 0.42}px`],
        rotate: ["0deg", `${x}deg`],
        opacity: [1, 1, 1, 0],
        easing: ["ease-out", "ease-in"],
      };
      el.append(piece);
      const animation = piece.animate(path, { duration: 1800 + Math.random() * 900, delay });
      animation.onfinish = animation.oncancel = () => piece.remove();
    }
  }
}

function startGlide(
  { to, from, flips }: Glide,
  target: Box,
  delay: number,
  duration: number,
): void {
  // A holder that has since been hidden has no place to glide from.
  if (!target.width || !from.width) return;
  const offset = `translate(${from.x - target.x}px,${from.y - target.y}px)`;
  const scale = from.height / target.height;
  const start = `${offset} scale(${flips ? 0.02 : scale},${scale})`;
  for (const earlier of to.face.getAnimations()) earlier.cancel();
  // Not a keyframe, which would keep the animation off the compositor.
  to.face.style.zIndex = "5";
  const timing = { duration, delay, easing: "cubic-bezier(.3,.6,.3,1)" };
  const glide = to.face.animate({ transform: [start, "none"] }, { ...timing, fill: "backwards" });
  glide.onfinish = () => to.face.style.removeProperty("z-index");
}
