/** Keeps the second half of a double click from pressing what the first half brought up. */

const DOUBLE_TAP_MS = 350;
const DRIFT_PIXELS = 24;
/** A browser counts two clicks this close together by itself. */
const STILL_PIXELS = 3;

/** Whether a press comes so soon after another, and so near, that the two are one gesture. */
export function isEcho(first: MouseEvent | undefined, second: MouseEvent, isTouch: boolean) {
  if (!first || second.timeStamp - first.timeStamp > DOUBLE_TAP_MS) return false;
  const drift = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  // Not every browser counts taps, and none counts clicks that drift.
  return drift < DRIFT_PIXELS && (isTouch || drift > STILL_PIXELS);
}

/** Swallows a second click whose target is not what the first one pressed. */
export function guardAgainstNewcomers(root: HTMLElement): void {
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
    const isSecond = event.detail === 2 || (isTouch && isEcho(first?.event, event, true));
    const isNewcomer = first?.control && (control !== first.control || label !== first.label);
    if (isSecond && isNewcomer) {
      event.stopPropagation();
      event.preventDefault();
      first = undefined;
    } else {
      first = { event, control, label };
    }
  };
  root.addEventListener("click", onClick, { capture: true });
}
