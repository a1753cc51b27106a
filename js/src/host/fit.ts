/** Fits the table into the box that its `layout`, or a parent's, gives it. */

import { JUPYTER_SELECTORS } from "./private_api";

/** Cards shrink this far, in pixels, before the text and buttons shrink too. */
const SMALLEST_CARD = 26;
const LARGEST_CARD = 200;
/** The width that the narrow layout needs. */
const NARROWEST_TABLE = 230;
const SMALLEST_ZOOM = 0.25;

/**
 * Keeps `root` within the height of `host`, and zooms it out if `host` is very narrow.
 *
 * CSS sizes the cards by the width. It cannot also use a height that may be "auto", so that is
 * done here, by trying sizes. An open `panel` is not counted: the host scrolls to show it.
 */
export function fitToHost(
  host: HTMLElement,
  root: HTMLElement,
  panel: HTMLElement,
  signal: AbortSignal,
): void {
  /** Applies these sizes, and returns the table's height in the host's pixels. */
  function resize(zoom: number, cardWidth?: number): number {
    root.style.setProperty("zoom", zoom < 1 ? String(zoom) : "");
    root.style.setProperty("--fitted-card", cardWidth ? `${cardWidth}px` : "");
    return (panel.hidden ? root.offsetHeight : panel.offsetTop - root.offsetTop) * zoom;
  }

  function fit(): void {
    // The host is hidden, or has no box of its own.
    if (!host.clientWidth) return;
    const widest = Math.min(1, host.clientWidth / NARROWEST_TABLE);
    const fullHeight = resize(widest);
    const { paddingTop, paddingBottom } = getComputedStyle(host);
    const room = host.clientHeight - parseFloat(paddingTop) - parseFloat(paddingBottom);
    // Heights are rounded to whole pixels.
    if (fullHeight <= room + 1) return;
    const zoom = largestThatFits(SMALLEST_ZOOM, widest, (z) => resize(z, SMALLEST_CARD) <= room);
    const cardWidth = largestThatFits(SMALLEST_CARD, LARGEST_CARD, (w) => resize(zoom, w) <= room);
    resize(zoom, cardWidth);
  }

  let frame = 0;
  const observer = new ResizeObserver(() => {
    // A change of size from inside an observer is reported as an error.
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(fit);
  });
  observer.observe(host);
  observer.observe(root);
  signal.addEventListener("abort", () => {
    observer.disconnect();
    cancelAnimationFrame(frame);
  });
}

/** The largest value from `low` to `high` that fits, to a 256th of that range. Else `low`. */
export function largestThatFits(low: number, high: number, fits: (value: number) => boolean) {
  if (fits(high)) return high;
  for (let halving = 0; halving < 8; halving++) {
    const middle = (low + high) / 2;
    if (fits(middle)) low = middle;
    else high = middle;
  }
  return low;
}

/** Makes the boxes around the table shrink before their neighbours in an HBox, as it does. */
export function shrinkBeforeNeighbours(host: HTMLElement, signal: AbortSignal): void {
  let box = host.parentElement;
  while (box?.matches(JUPYTER_SELECTORS.box)) {
    const { classList, parentElement } = box;
    if (parentElement?.matches(JUPYTER_SELECTORS.horizontalBox)) {
      classList.add("osmosis-ancestor");
      signal.addEventListener("abort", () => classList.remove("osmosis-ancestor"));
    }
    box = parentElement;
  }
}
