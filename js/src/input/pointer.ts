/** Clicks, taps and drags on the table. */

import type { Link } from "../host/link";
import type { Card, Snapshot } from "../snapshot";
import type { Motion } from "../table/motion";
import type { Spot } from "../table/spot";
import type { Table } from "../table/table";

const DRAG_PIXELS = 8;
const DOUBLE_TAP_MS = 300;

interface Press {
  spot: Spot;
  /** What lay there, and when: a script may change the table before the button comes up. */
  card: Card;
  revision: number;
  down: PointerEvent;
  phase: "pressed" | "dragged" | "dropped";
  hasLeftItsSpot?: boolean;
}

export class Pointer {
  private press: Press | undefined;
  private wasDragged = false;
  private lastTap: { spot: Spot; time: number } | undefined;

  constructor(
    private readonly table: Table,
    private readonly link: Link,
    private readonly motion: Motion,
    private readonly current: () => Snapshot,
  ) {
    const { tops, turn } = table.piles;
    for (const spot of tops) {
      spot.el.onpointerdown = (event) => this.start(spot, event);
      spot.el.onpointermove = (event) => this.move(event);
      spot.el.onpointerup = (event) => this.release(event);
      spot.el.onpointercancel = () => this.putBack();
      spot.el.onclick = (event) => this.click(spot, event);
    }
    turn.el.onclick = () => link.send("turn");
    table.el.onclick = (event) => this.clickElsewhere(event.target as Element);
    table.el.onpointerdown = () => current().controls.stop && link.send("stop");
  }

  /** Lets go of a card whose drop has been answered, or that has left from under the pointer. */
  settle(): void {
    const press = this.press;
    if (!press || press.phase === "pressed") return;
    const isAnswered = this.link.isSilent || !this.link.isWaitingFor("play", press.card);
    if (press.spot.card !== press.card || (press.phase === "dropped" && isAnswered)) this.putBack();
  }

  private start(spot: Spot, down: PointerEvent): void {
    if (down.button !== 0 || !down.isPrimary) return;
    this.putBack();
    this.wasDragged = false;
    if (!spot.card) return;
    const { revision } = this.current();
    this.press = { spot, card: spot.card, revision, down, phase: "pressed" };
    spot.el.dataset.held = "pressed";
    if (down.isTrusted) spot.el.setPointerCapture(down.pointerId);
  }

  private move(event: PointerEvent): void {
    const press = this.press;
    if (!press || press.phase === "dropped" || !event.isPrimary || !event.buttons) return;
    const [x, y] = [event.clientX - press.down.clientX, event.clientY - press.down.clientY];
    if (press.phase === "pressed" && Math.hypot(x, y) < DRAG_PIXELS) return;
    this.wasDragged = true;
    press.hasLeftItsSpot ||= !overlaps(new DOMRect(event.clientX, event.clientY), press.spot.el);
    press.spot.el.dataset.held = press.phase = "dragged";
    press.spot.face.style.translate = `${x}px ${y}px`;
  }

  private release(event: PointerEvent): void {
    const press = this.press;
    if (!press || press.phase === "dropped" || !event.isPrimary) return;
    if (press.phase === "pressed") {
      delete press.spot.el.dataset.held;
      return;
    }
    const { spot, card, revision } = press;
    // A hasty click slides a little, and should still count.
    if (!press.hasLeftItsSpot || overlaps(spot.face.getBoundingClientRect(), this.table.grid.el)) {
      press.phase = "dropped";
      this.play(card, revision);
    } else {
      this.putBack();
    }
  }

  private click(spot: Spot, event: MouseEvent): void {
    // The keyboard and assistive technology click too, with no count.
    const isByPointer = event.detail > 0;
    if (isByPointer && this.wasDragged) return;
    const press = isByPointer && this.press?.spot === spot ? this.press : undefined;
    if (press) this.press = undefined;
    if (isByPointer && this.isSecondClick(spot, event, press)) return;
    const card = press?.card ?? spot.card;
    if (card) this.play(card, press?.revision);
  }

  /** The second half of a double click would land on the card that the first uncovered. */
  private isSecondClick(spot: Spot, event: MouseEvent, press?: Press): boolean {
    if (press?.down.pointerType !== "touch") return event.detail % 2 === 0;
    // Not every browser counts taps.
    const last = this.lastTap;
    const isSecond = last?.spot === spot && event.timeStamp - last.time < DOUBLE_TAP_MS;
    this.lastTap = isSecond ? undefined : { spot, time: event.timeStamp };
    return isSecond;
  }

  private play(card: Card, revision?: number): void {
    if (!this.link.isWaitingFor("play", card)) this.link.send("play", card, revision);
  }

  /** A covered or played card cannot move, but Python says why. */
  private clickElsewhere(target: Element): void {
    const card = target.closest<HTMLElement>("div[data-card]")?.dataset.card;
    if (card) this.play(card);
  }

  private putBack(): void {
    const press = this.press;
    this.press = undefined;
    if (!press) return;
    if (press.phase !== "pressed") {
      this.motion.dropped(press.card, press.spot.face.getBoundingClientRect());
      this.motion.update(this.current());
    }
    delete press.spot.el.dataset.held;
    press.spot.face.style.translate = "";
  }
}

function overlaps(a: DOMRect, el: Element): boolean {
  const b = el.getBoundingClientRect();
  return a.right > b.left && a.left < b.right && a.bottom > b.top && a.top < b.bottom;
}
