import assert from "node:assert/strict";
import { test } from "node:test";
import { routeKey } from "../src/input/key_routing";

/** The table's key, or else who gets the keystroke. */
function route(key, focus, more = {}) {
  const found = routeKey({ key, code: "", ...more }, focus);
  return found.key ?? found.to;
}

test("characters go to the table from anything but a text field", () => {
  for (const key of ["d", "u", "b", "1", "?"]) {
    assert.equal(route(key, "other"), key);
    assert.equal(route(key, "arrows"), key);
    assert.equal(route(key, "text"), "browser");
  }
  assert.equal(route("D", "arrows", { shiftKey: true }), "d");
});

test("a list or a slider keeps the keys that work it", () => {
  for (const key of ["ArrowDown", "Home", "PageUp", "Enter", " "]) {
    assert.equal(route(key, "arrows"), "browser");
  }
  assert.equal(route("ArrowDown", "other"), "arrowdown");
});

test("Tab is always the browser's, and Escape always the table's", () => {
  for (const focus of ["text", "arrows", "other"]) {
    assert.equal(route("Tab", focus), "browser");
    assert.equal(route("Escape", focus), "escape");
  }
});

test("chords go to the host, except those for undo and redo", () => {
  assert.equal(route("s", "other", { ctrlKey: true }), "host");
  assert.equal(route("z", "other", { ctrlKey: true, altKey: true }), "host");
  assert.equal(route("z", "arrows", { metaKey: true }), "u");
  assert.equal(route("Z", "other", { ctrlKey: true, shiftKey: true }), "y");
  assert.equal(route("y", "other", { ctrlKey: true }), "y");
  assert.equal(route("z", "text", { ctrlKey: true }), "browser");
});

test("a key goes by its place only where it has no Latin letter or plain digit", () => {
  assert.equal(route("в", "other", { code: "KeyD" }), "d");
  assert.equal(route("я", "other", { code: "KeyZ", ctrlKey: true }), "u");
  assert.equal(route("&", "other", { code: "Digit1" }), "1");
  assert.equal(route("w", "other", { code: "KeyZ" }), "w");
});
