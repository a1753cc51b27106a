/** Clicks, taps and drags on the table. */

import type { Link } from "../host/connection";
import type { Card, Snapshot } from "../snapshot";
import type { Motion } from "../table/animator";
import type { Spot } from "../table/card_holder";
import type { Table } from "../table/table";
import { isEcho } from "./double_click";

const DRAG_PIXELS = 8;

interface Press {
  spot: Spot;
  /** What lay there, and when: a script may change the table before the button comes up. */
  card: Card;
  revision: number;
  down: PointerEvent;
  phase: "pressed" | "dragged" | "dropped";
  hasLeftItsSpot?: boolean;
  /** Whether the browser counts it as the second half of a double click. */
  isSecond?: boolean;
}

export class Pointer {
  #press: Press | undefined;
  #wasDragged = false;
  #lastClick: { spot: Spot; event: MouseEvent } | undefined;

  constructor(
    private readonly table: Table,
    private readonly link: Link,
    private readonly motion: Motion,
    private readonly current: () => Snapshot,
    private readonly repaint: () => void,
  ) {
    const { tops, turn } = table.piles;
    for (const spot of tops) {
      spot.el.onpointerdown = (event) => this.#start(spot, event);
      spot.el.onmousedown = ({ detail }) => {
        if (this.#press) this.#press.isSecond = detail > 0 && detail % 2 === 0;
      };
      spot.el.onpointermove = (event) => this.#move(event);
      spot.el.onpointerup = (event) => this.#release(event);
      spot.el.onpointercancel = () => this.#putBack();
      spot.el.onclick = (event) => this.#click(spot, event);
    }
    turn.el.onclick = () => link.send("turn");
    table.el.onclick = (event) => this.#clickElsewhere(event);
  }

  /** Lets go of a card whose drop has been answered, or that has left from under the pointer. */
  settle(): void {
    const press = this.#press;
    if (!press || press.phase === "pressed") return;
    const isAnswered = this.link.isSilent || !this.link.isWaitingFor("play", press.card);
    if (press.spot.card !== press.card || (press.phase === "dropped" && isAnswered))
      this.#putBack();
  }

  #start(spot: Spot, down: PointerEvent): void {
    if (down.button !== 0 || !down.isPrimary) return;
    this.#putBack();
    this.#wasDragged = false;
    if (!spot.card) return;
    this.#stopPlayback();
    const { revision } = this.current();
    this.#press = { spot, card: spot.card, revision, down, phase: "pressed" };
    spot.el.dataset.held = "pressed";
    if (down.isTrusted) spot.el.setPointerCapture(down.pointerId);
  }

  #move(event: PointerEvent): void {
    const press = this.#press;
    if (!press || press.phase === "dropped" || !event.isPrimary || !event.buttons) return;
    const [x, y] = [event.clientX - press.down.clientX, event.clientY - press.down.clientY];
    if (press.phase === "pressed" && Math.hypot(x, y) < DRAG_PIXELS) return;
    this.#wasDragged = true;
    press.hasLeftItsSpot ||= !overlaps(new DOMRect(event.clientX, event.clientY), press.spot.el);
    press.spot.el.dataset.held = press.phase = "dragged";
    press.spot.face.style.translate = `${x}px ${y}px`;
  }

  #release(event: PointerEvent): void {
    const press = this.#press;
    if (!press || press.phase === "dropped" || !event.isPrimary) return;
    if (press.phase === "pressed") {
      delete press.spot.el.dataset.held;
      return;
    }
    const { spot, card, revision } = press;
    // A hasty click slides a little, and is still a click.
    const isPlayed = press.hasLeftItsSpot
      ? overlaps(spot.face.getBoundingClientRect(), this.table.grid.el)
      : !this.#isSecondClick(spot, event, press);
    if (isPlayed) {
      press.phase = "dropped";
      this.#play(card, revision);
    } else {
      this.#putBack();
    }
  }

  #click(spot: Spot, event: MouseEvent): void {
    // The keyboard and assistive technology click too, with no count.
    const isByPointer = event.detail > 0;
    if (isByPointer && this.#wasDragged) return;
    const press = isByPointer && this.#press?.spot === spot ? this.#press : undefined;
    if (press) this.#press = undefined;
    if (isByPointer && this.#isSecondClick(spot, event, press)) return;
    const card = press?.card ?? spot.card;
    if (card) this.#play(card, press?.revision);
  }

  /** The second half of a double click would land on the card that the first uncovered. */
  #isSecondClick(spot: Spot, event: MouseEvent, press?: Press): boolean {
    const isTouch = press?.down.pointerType === "touch";
    const last = this.#lastClick?.spot === spot ? this.#lastClick.event : undefined;
    const isSecond = (!isTouch && press?.isSecond) || isEcho(last, event, isTouch);
    this.#lastClick = isSecond ? undefined : { spot, event };
    return isSecond;
  }

  #play(card: Card, revision?: number): void {
    if (this.link.isWaitingFor("play", card)) return;
    this.link.send("play", card, revision);
    if (this.current().landings[card]) this.repaint();
  }

  /** A covered, played or face-down card cannot move, but Python says why. */
  #clickElsewhere(event: MouseEvent): void {
    const target = event.target as Element;
    if (target.closest("button") || this.#stopPlayback()) return;
    // A double click that drifts off its card is not a question about the next one.
    if (event.detail > 1 || isEcho(this.#lastClick?.event, event, true)) return;
    const card = target.closest<HTMLElement>("[data-card]")?.dataset.card;
    if (card) this.#play(card);
    else if (target.closest("[data-facedown]")) this.link.send("facedown");
  }

  /** Says whether a player was being watched. */
  #stopPlayback(): boolean {
    const isWatching = this.current().controls.stop === true;
    if (isWatching) this.link.send("stop");
    return isWatching;
  }

  #putBack(): void {
    const press = this.#press;
    this.#press = undefined;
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
