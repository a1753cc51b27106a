/** Fits the table into the box that its `layout` or its page gives it, or into a low window. */

/** Cards shrink this far, in pixels, before the text and buttons shrink too. */
const SMALLEST_CARD = 26;
const LARGEST_CARD = 200;
const SMALLEST_ZOOM = 0.25;
/** The width that the narrow layout needs. */
const NARROWEST_TABLE = 230;
/** In a box that is larger than this both ways, the text and buttons grow with the cards. */
const ROOMY = { width: 1100, height: 520 };
/** The low layout is for less than this height, and is zoomed out below its own width. */
const LOW = { height: 420, width: 660, leastWidth: 520 };

/**
 * Keeps `root` within the height of `host`, and zooms it if `host` is very narrow or very large.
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
    root.style.setProperty("zoom", zoom === 1 ? "" : String(zoom));
    root.style.setProperty("--fitted-card", cardWidth ? `${cardWidth}px` : "");
    return (panel.hidden ? root.offsetHeight : panel.offsetTop - root.offsetTop) * zoom;
  }

  function hostHeight(): number {
    const { paddingTop, paddingBottom } = getComputedStyle(host);
    return host.clientHeight - parseFloat(paddingTop) - parseFloat(paddingBottom);
  }

  /** Chooses the layout, and returns the largest zoom that suits it. */
  function chooseLayout(): number {
    const width = host.clientWidth;
    const givenHeight = host.style.height.match(/\d/) ? hostHeight() : undefined;
    // Some hosts show each output in an iframe that is only as high as its content.
    const height = givenHeight ?? (window === top ? innerHeight : Infinity);
    const isLow = height < LOW.height && width >= LOW.leastWidth;
    root.toggleAttribute("data-low", isLow);
    if (isLow) return Math.min(1, width / LOW.width);
    const growth = Math.min(width / ROOMY.width, (givenHeight ?? 0) / ROOMY.height);
    return growth > 1 ? growth : Math.min(1, width / NARROWEST_TABLE);
  }

  function fit(): void {
    // The host is hidden, or has no box of its own.
    if (!host.clientWidth) return;
    const widest = chooseLayout();
    const fullHeight = resize(widest);
    const room = hostHeight();
    // Heights are rounded to whole pixels.
    if (fullHeight <= room + 1) return;
    const zoom = largestThatFits(SMALLEST_ZOOM, widest, (z) => resize(z, SMALLEST_CARD) <= room);
    const cardWidth = largestThatFits(SMALLEST_CARD, LARGEST_CARD, (w) => resize(zoom, w) <= room);
    resize(zoom, cardWidth);
  }

  let frame = 0;
  function fitSoon(): void {
    // A change of size from inside an observer is reported as an error.
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(fit);
  }

  const observer = new ResizeObserver(fitSoon);
  observer.observe(host);
  observer.observe(root);
  addEventListener("resize", fitSoon, { signal });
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
