/**
 * Positions on the felt, in the felt's own CSS pixels.
 *
 * The browser reports pointers and rectangles in the window's pixels. The two differ when the page
 * has scaled, zoomed or turned the table, as slide shows do, and a card that is moved by a distance
 * in the wrong unit misses its target.
 */

import { element } from "../dom";

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

const PROBE_PIXELS = 100;

const rect = (el: Element) => el.getBoundingClientRect();
const probe = (style: string) => element("span", "", { style: `position:absolute;${style}` });

export class Geometry {
  /** Three points of the felt. Where the window shows them gives the page's whole transform. */
  readonly #origin = probe("left:0;top:0");
  readonly #right = probe(`left:${PROBE_PIXELS}px;top:0`);
  readonly #below = probe(`left:0;top:${PROBE_PIXELS}px`);
  /** A line that reaches from the origin to `#right` only if rectangles take account of zoom. */
  readonly #zoomed = probe(`left:0;top:0;zoom:2;width:${PROBE_PIXELS / 2}px`);
  /** Invisible elements, which must be children of the felt. */
  readonly probes = [this.#origin, this.#right, this.#below, this.#zoomed];

  /** Where a pointer is. */
  pointOf({ clientX, clientY }: MouseEvent): Point {
    const zoom = this.#zoomMissingFromRectangles();
    return this.#toFelt({ x: clientX / zoom, y: clientY / zoom });
  }

  /** Where an element is drawn, including any distance that it has been dragged. */
  boxOf(el: HTMLElement): Box {
    const { x, y, width: outerWidth, height: outerHeight } = rect(el);
    const centre = this.#toFelt({ x: x + outerWidth / 2, y: y + outerHeight / 2 });
    const { offsetWidth: width, offsetHeight: height } = el;
    return { x: centre.x - width / 2, y: centre.y - height / 2, width, height };
  }

  #toFelt(point: Point): Point {
    const { x, y } = inAxes(point, rect(this.#origin), rect(this.#right), rect(this.#below));
    return { x: x * PROBE_PIXELS, y: y * PROBE_PIXELS };
  }

  /** Safari, and Chrome before 128, leave CSS `zoom` out of rectangles but not out of pointers. */
  #zoomMissingFromRectangles(): number {
    const [origin, right, line] = [rect(this.#origin), rect(this.#right), rect(this.#zoomed)];
    const fullLength = Math.hypot(right.x - origin.x, right.y - origin.y);
    if (Math.hypot(line.width, line.height) > 0.75 * fullLength) return 1;
    let zoom = 1;
    for (let el: Element | null = this.#origin; el; el = el.parentElement) {
      zoom *= Number(getComputedStyle(el).zoom) || 1;
    }
    return zoom;
  }
}

/** A point's coordinates in the system where `origin` is 0,0, `right` is 1,0 and `below` is 0,1. */
export function inAxes(point: Point, origin: Point, right: Point, below: Point): Point {
  const fromOrigin = ({ x, y }: Point) => ({ x: x - origin.x, y: y - origin.y });
  const cross = (a: Point, b: Point) => a.x * b.y - a.y * b.x;
  const [offset, xAxis, yAxis] = [fromOrigin(point), fromOrigin(right), fromOrigin(below)];
  const area = cross(xAxis, yAxis);
  return { x: cross(offset, yAxis) / area, y: cross(xAxis, offset) / area };
}

export function overlaps(a: Box, b: Box): boolean {
  return a.x + a.width > b.x && a.x < b.x + b.width && a.y + a.height > b.y && a.y < b.y + b.height;
}
