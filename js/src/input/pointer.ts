/** Clicks, taps and drags on the table. */

import type { Connection } from "../host/connection";
import type { Card, Snapshot } from "../snapshot";
import type { Animator } from "../table/animator";
import type { CardHolder } from "../table/card_holder";
import { overlaps, type Point } from "../table/geometry";
import type { Table } from "../table/table";
import { isUncountedDoubleClick } from "./double_click";

const DRAG_PIXELS = 8;

/** A card that the pointer has gone down on, until it is played or put back. */
interface Press {
  holder: CardHolder;
  /** What lay there, and when: a script may change the table before the button comes up. */
  card: Card;
  revision: number;
  down: PointerEvent;
  /** Where on the felt the pointer went down. */
  start: Point;
  phase: "pressed" | "dragged" | "dropped";
  hasLeftItsHolder?: boolean;
  /** Whether the browser counts it as the second half of a double click. */
  isSecond?: boolean;
}

export class Pointer {
  #press: Press | undefined;
  #wasDragged = false;
  /** Whether the last press met no face-up card, as when Python has yet to reveal the next. */
  #wasPressedEmpty = false;
  #lastClick: { holder: CardHolder; event: MouseEvent } | undefined;

  constructor(
    private readonly table: Table,
    private readonly connection: Connection,
    private readonly animator: Animator,
    private readonly current: () => Snapshot,
    private readonly repaint: () => void,
  ) {
    const { tops, stockButton } = table.piles;
    for (const holder of tops) {
      holder.el.onpointerdown = (event) => this.#start(holder, event);
      holder.el.onmousedown = ({ detail }) => {
        if (this.#press) this.#press.isSecond = detail > 0 && detail % 2 === 0;
      };
      holder.el.onpointermove = (event) => this.#move(event);
      holder.el.onpointerup = (event) => this.#release(event);
      holder.el.onpointercancel = () => this.#putBack();
      holder.el.onclick = (event) => this.#click(holder, event);
    }
    stockButton.el.onclick = () => connection.send("turn");
    table.el.onclick = (event) => this.#clickElsewhere(event);
  }

  /** Lets go of a card whose drop has been answered, or that has left from under the pointer. */
  settle(): void {
    const press = this.#press;
    if (this.connection.isDisabled) this.#putBack();
    if (!press || press.phase === "pressed") return;
    const isAnswered =
      this.connection.isKernelSilent || !this.connection.isWaitingFor("play", press.card);
    if (press.holder.card !== press.card || (press.phase === "dropped" && isAnswered))
      this.#putBack();
  }

  #start(holder: CardHolder, down: PointerEvent): void {
    if (down.button !== 0 || !down.isPrimary || this.connection.isDisabled) return;
    this.#putBack();
    this.#wasDragged = false;
    this.#wasPressedEmpty = !holder.card;
    if (!holder.card) return;
    this.#stopPlayback();
    const { revision } = this.current();
    const start = this.table.geometry.pointOf(down);
    this.#press = { holder, card: holder.card, revision, down, start, phase: "pressed" };
    holder.el.dataset.held = "pressed";
    if (down.isTrusted) holder.el.setPointerCapture(down.pointerId);
  }

  #move(event: PointerEvent): void {
    const press = this.#press;
    if (!press || press.phase === "dropped" || !event.isPrimary || !event.buttons) return;
    const moved = Math.hypot(
      event.clientX - press.down.clientX,
      event.clientY - press.down.clientY,
    );
    if (press.phase === "pressed" && moved < DRAG_PIXELS) return;
    const { geometry } = this.table;
    const { x, y } = geometry.pointOf(event);
    this.#wasDragged = true;
    press.hasLeftItsHolder ||= !overlaps(
      { x, y, width: 0, height: 0 },
      geometry.boxOf(press.holder.el),
    );
    press.holder.el.dataset.held = press.phase = "dragged";
    press.holder.face.style.translate = `${x - press.start.x}px ${y - press.start.y}px`;
  }

  #release(event: PointerEvent): void {
    const press = this.#press;
    if (!press || press.phase === "dropped" || !event.isPrimary) return;
    if (press.phase === "pressed") {
      delete press.holder.el.dataset.held;
      return;
    }
    const { holder, card, revision } = press;
    const { geometry, grid } = this.table;
    // A hasty click slides a little, and is still a click.
    const isPlayed = press.hasLeftItsHolder
      ? overlaps(geometry.boxOf(holder.face), geometry.boxOf(grid.el))
      : !this.#isSecondClick(holder, event, press);
    if (isPlayed) {
      press.phase = "dropped";
      this.#play(card, revision);
    } else {
      this.#putBack();
    }
  }

  #click(holder: CardHolder, event: MouseEvent): void {
    // The keyboard and assistive technology click too, with no count.
    const isByPointer = event.detail > 0;
    if (isByPointer && (this.#wasDragged || this.#wasPressedEmpty)) return;
    const press = isByPointer && this.#press?.holder === holder ? this.#press : undefined;
    if (press) this.#press = undefined;
    if (isByPointer && this.#isSecondClick(holder, event, press)) return;
    const card = press?.card ?? holder.card;
    if (card) this.#play(card, press?.revision);
  }

  /** The second half of a double click would land on the card that the first uncovered. */
  #isSecondClick(holder: CardHolder, event: MouseEvent, press?: Press): boolean {
    const isTouch = press?.down.pointerType === "touch";
    const last = this.#lastClick?.holder === holder ? this.#lastClick.event : undefined;
    const isSecond = (!isTouch && press?.isSecond) || isUncountedDoubleClick(last, event, isTouch);
    this.#lastClick = isSecond ? undefined : { holder, event };
    return isSecond;
  }

  #play(card: Card, revision?: number): void {
    if (this.connection.isWaitingFor("play", card)) return;
    this.connection.send("play", card, revision);
    if (this.current().landings[card]) this.repaint();
  }

  /** A covered, played or face-down card cannot move, but Python says why. */
  #clickElsewhere(event: MouseEvent): void {
    const target = event.target as Element;
    if (target.closest("button") || this.#stopPlayback()) return;
    // A double click that drifts off its card is not a question about the next one.
    if (event.detail > 1 || isUncountedDoubleClick(this.#lastClick?.event, event, true)) return;
    const card = target.closest<HTMLElement>("[data-card]")?.dataset.card;
    if (card) this.#play(card);
    else if (target.closest("[data-facedown]")) this.connection.send("facedown");
  }

  /** Stops a player that is being watched. Returns whether there was one. */
  #stopPlayback(): boolean {
    const isWatching = this.current().controls.stop === true;
    if (isWatching) this.connection.send("stop");
    return isWatching;
  }

  #putBack(): void {
    const press = this.#press;
    this.#press = undefined;
    if (!press) return;
    if (press.phase !== "pressed") {
      this.animator.dropped(press.card, this.table.geometry.boxOf(press.holder.face));
      this.animator.update(this.current());
    }
    delete press.holder.el.dataset.held;
    press.holder.face.style.translate = "";
  }
}
