/**
 * Makes a double click on a button act once.
 *
 * Otherwise its second click would deal twice, or press whatever the first has put under the
 * pointer. A button that is meant to be pressed in quick succession, such as Undo, has the
 * attribute `data-repeats`.
 */

const DOUBLE_TAP_MS = 350;
const DRIFT_PIXELS = 20;
/** A browser counts two clicks this close together by itself. */
const STILL_PIXELS = 3;

/** When and where a click happened. `detail` is the browser's count of clicks in succession. */
export type Click = Pick<MouseEvent, "timeStamp" | "clientX" | "clientY" | "detail">;

/** Whether two clicks are one gesture that the browser may not have counted as a double click. */
export function isUncountedDoubleClick(first: Click | undefined, second: Click, isTouch: boolean) {
  if (!first || second.timeStamp - first.timeStamp > DOUBLE_TAP_MS) return false;
  const drift = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  // Not every browser counts taps, and none counts clicks that drift.
  return drift < DRIFT_PIXELS && (isTouch || drift > STILL_PIXELS);
}

/** Decides which clicks to ignore. Buttons are told apart by identity, never by their text. */
export class DoubleClickFilter {
  /** The last click that was let through, and the button that it pressed, if any. */
  #first: { click: Click; button: object | null } | undefined;

  ignores(click: Click, isTouch: boolean, button: object | null, repeats: boolean): boolean {
    // The keyboard and assistive technology click too, with no count.
    if (click.detail === 0) return false;
    const first = this.#first;
    const isSecond = click.detail > 1 || isUncountedDoubleClick(first?.click, click, isTouch);
    const isAllowed = button ? repeats && button === first?.button : !first?.button;
    if (first && isSecond && !isAllowed) return true;
    this.#first = { click, button };
    return false;
  }

  /** Whether a press, which the browser does not count, is likely to end in an ignored click. */
  followsButton(press: Click): boolean {
    return !!this.#first?.button && isUncountedDoubleClick(this.#first.click, press, true);
  }
}

export function ignoreSecondClicks(root: HTMLElement): void {
  const filter = new DoubleClickFilter();
  let isTouch = false;
  const onPointerDown = (event: PointerEvent) => {
    isTouch = event.pointerType === "touch";
    // A card that lay under the menu would be picked up, and would stop what "Show me" began.
    if (filter.followsButton(event)) event.stopPropagation();
  };
  const onClick = (event: MouseEvent) => {
    const button = (event.target as Element).closest(".o-button");
    if (filter.ignores(event, isTouch, button, !!button?.hasAttribute("data-repeats"))) {
      event.stopPropagation();
      event.preventDefault();
    }
  };
  root.addEventListener("pointerdown", onPointerDown, { capture: true });
  root.addEventListener("click", onClick, { capture: true });
}
