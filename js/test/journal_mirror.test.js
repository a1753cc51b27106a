import assert from "node:assert/strict";
import { test } from "node:test";

import { withLinesOf } from "../site/journal_mirror";

test("a copy gains only the lines that it lacks, in their order", () => {
  assert.equal(withLinesOf("head\na\nb\n", "head\na\nd\nc\n"), "head\na\nb\nd\nc\n");
  assert.equal(withLinesOf("head\na\nb\n", "head\na\n"), "head\na\nb\n");
  assert.equal(withLinesOf("head\n", ""), "head\n");
});

test("a first copy keeps repeated lines, which count in format 1", () => {
  assert.equal(withLinesOf("", "head\na\na\n"), "head\na\na\n");
});

test("a torn last line does not swallow the next", () => {
  assert.equal(withLinesOf("head\nto", "head\na\n"), "head\nto\na\n");
});
