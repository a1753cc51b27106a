/** Keeps the second half of a double click from pressing what the first half brought up. */

const DOUBLE_TAP_MS = 350;
const DRIFT_PIXELS = 20;
/** A browser counts two clicks this close together by itself. */
const STILL_PIXELS = 3;
/** Pressed twice, these would skip a lesson, a deal or the sight of Play on. */
const PRESSED_ONCE = "[data-primary], [data-choice], .o-choices *";

/** Whether a press comes so soon after another, and so near, that the two are one gesture. */
export function isDoubleClick(first: MouseEvent | undefined, second: MouseEvent, isTouch: boolean) {
  if (!first || second.timeStamp - first.timeStamp > DOUBLE_TAP_MS) return false;
  const drift = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  // Not every browser counts taps, and none counts clicks that drift.
  return drift < DRIFT_PIXELS && (isTouch || drift > STILL_PIXELS);
}

/** Swallows a second click on anything but a button that the first pressed and that can repeat. */
export function ignoreSecondClicks(root: HTMLElement): void {
  let first: { event: MouseEvent; control: Element | null; label: string } | undefined;
  let isTouch = false;
  root.addEventListener("pointerdown", ({ pointerType }) => {
    isTouch = pointerType === "touch";
  });
  const onClick = (event: MouseEvent) => {
    // The keyboard and assistive technology click too, with no count.
    if (event.detail === 0) return;
    const control = (event.target as Element).closest(".o-button");
    const label = control?.textContent ?? "";
    const isSecond = event.detail === 2 || isDoubleClick(first?.event, event, isTouch);
    const isOtherButton = first?.control && (control !== first.control || label !== first.label);
    if (isSecond && (isOtherButton || control?.matches(PRESSED_ONCE))) {
      event.stopPropagation();
      event.preventDefault();
      first = undefined;
    } else {
      first = { event, control, label };
    }
  };
  root.addEventListener("click", onClick, { capture: true });
}
