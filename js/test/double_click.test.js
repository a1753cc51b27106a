import assert from "node:assert/strict";
import { test } from "node:test";
import { DoubleClickFilter, isUncountedDoubleClick } from "../src/input/double_click";

const click = (timeStamp, detail = 1, clientX = 0) => ({ timeStamp, detail, clientX, clientY: 0 });
const [NEW, UNDO, NEXT] = [{}, {}, {}];

/** Which of these clicks, each on a button or on the felt (null), are let through. */
function acted(clicks, isTouch = false) {
  const filter = new DoubleClickFilter();
  return clicks.map(([event, button]) => !filter.ignores(event, isTouch, button, button === UNDO));
}

const burst = (...buttons) =>
  buttons.map((button, index) => [click(index * 100, index + 1), button]);

test("a double or triple click on a button acts once", () => {
  assert.deepEqual(acted(burst(NEW, NEW, NEW)), [true, false, false]);
});

test("every click on a button that repeats acts, and so does every click on the felt", () => {
  assert.deepEqual(acted(burst(UNDO, UNDO, UNDO)), [true, true, true]);
  assert.deepEqual(acted(burst(null, null, null)), [true, true, true]);
});

test("the second click does not press what the first has put under the pointer", () => {
  for (const buttons of [
    [NEW, NEXT],
    [NEW, UNDO],
    [NEW, null],
    [null, NEXT],
  ]) {
    assert.deepEqual(acted(burst(...buttons)), [true, false]);
  }
});

test("separate clicks and the keyboard always act", () => {
  assert.deepEqual(acted([click(0), click(900)].map((event) => [event, NEW])), [true, true]);
  assert.deepEqual(acted([click(0), click(9, 0)].map((event) => [event, NEW])), [true, true]);
});

test("a double tap acts once, though the browser does not count it", () => {
  assert.deepEqual(
    acted(
      [click(0), click(200)].map((event) => [event, NEW]),
      true,
    ),
    [true, false],
  );
});

test("clicks that drift a little are one gesture, but not late or distant ones", () => {
  const follows = (second) => isUncountedDoubleClick(click(0), second, false);
  assert.equal(follows(click(200, 1, 9)), true);
  assert.equal(follows(click(400, 1, 9)), false);
  assert.equal(follows(click(200, 1, 30)), false);
  assert.equal(follows(click(200, 1, 0)), false, "the browser would have counted this one");
});

test("a press just after a button's click picks up no card", () => {
  const filter = new DoubleClickFilter();
  filter.ignores(click(0), false, NEW, false);
  assert.equal(filter.followsButton(click(100, 0)), true);
  assert.equal(filter.followsButton(click(500, 0)), false);
  filter.ignores(click(1000), false, null, false);
  assert.equal(filter.followsButton(click(1100, 0)), false);
});
