import assert from "node:assert/strict";
import { test } from "node:test";
import { largestThatFits } from "../src/host/fit";
import { inAxes, overlaps } from "../src/table/geometry";

const near = (a, b, margin = 1e-9) => assert.ok(Math.abs(a - b) <= margin, `${a} is not ${b}`);

test("a point is found again through a scale, a turn, a mirror and a skew", () => {
  for (const [a, b, c, d] of [
    [1.4, 0, 0, 0.5],
    [0, 1, -1, 0],
    [-1, 0, 0, 1],
    [1, 0.2, 0.5, 1],
  ]) {
    const shown = (x, y) => ({ x: a * x + c * y + 30, y: b * x + d * y - 70 });
    const { x, y } = inAxes(shown(3, -8), shown(0, 0), shown(1, 0), shown(0, 1));
    near(x, 3);
    near(y, -8);
  }
});

test("boxes that only touch do not overlap", () => {
  const box = { x: 0, y: 0, width: 10, height: 10 };
  assert.equal(overlaps(box, { ...box, x: 9, y: -9 }), true);
  assert.equal(overlaps(box, { ...box, x: 10 }), false);
  assert.equal(overlaps(box, { ...box, y: -10 }), false);
});

test("the search for a size gives one that fits, or the smallest", () => {
  const found = largestThatFits(0, 256, (size) => size <= 100.5);
  assert.equal(found, 100);
  assert.equal(
    largestThatFits(1, 9, () => true),
    9,
  );
  assert.equal(
    largestThatFits(1, 9, () => false),
    1,
  );
});
