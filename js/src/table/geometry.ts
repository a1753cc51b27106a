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

export class Geometry {
  /** Three points of the felt. Where the window shows them gives the page's whole transform. */
  readonly probes = [
    "left:0;top:0",
    `left:${PROBE_PIXELS}px;top:0`,
    `left:0;top:${PROBE_PIXELS}px`,
  ].map((place) => element("span", "", { style: `position:absolute;${place}` }));

  /** Where a pointer is. */
  pointOf({ clientX, clientY }: MouseEvent): Point {
    return this.#toFelt({ x: clientX, y: clientY });
  }

  /** Where an element is drawn, including any distance that it has been dragged. */
  boxOf(el: HTMLElement): Box {
    const { x, y, width: outerWidth, height: outerHeight } = el.getBoundingClientRect();
    const centre = this.#toFelt({ x: x + outerWidth / 2, y: y + outerHeight / 2 });
    const { offsetWidth: width, offsetHeight: height } = el;
    return { x: centre.x - width / 2, y: centre.y - height / 2, width, height };
  }

  #toFelt(point: Point): Point {
    const [origin, right, below] = this.probes.map((probe) => probe.getBoundingClientRect());
    const { x, y } = inAxes(point, origin as Point, right as Point, below as Point);
    return { x: x * PROBE_PIXELS, y: y * PROBE_PIXELS };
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
