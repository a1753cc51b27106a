import assert from "node:assert/strict";
import { test } from "node:test";
import { snapshotAt, stepFrom } from "../src/replay/recording.ts";

const RECORDING = {
  length: 9,
  stops: [0, 4, 5, 9],
  tracks: { base: { values: [7], order: [] }, score: { values: [1, 2], order: [0, 0, 1] } },
};

test("a snapshot is put together from the tracks", () => {
  assert.deepEqual(snapshotAt(RECORDING, 1), { base: 7, score: 1, moves: 1 });
  assert.deepEqual(snapshotAt(RECORDING, 2), { base: 7, score: 2, moves: 2 });
});

test("a step goes one move, and stays within the game", () => {
  const steps = (by) => [0, 3, 9].map((from) => stepFrom(RECORDING, from, by, false));
  assert.deepEqual(steps(1), [1, 4, 9]);
  assert.deepEqual(steps(-1), [0, 2, 8]);
});

test("with draws skipped, a step goes to the next stop, also from between two", () => {
  const steps = (by) => [0, 2, 4, 9].map((from) => stepFrom(RECORDING, from, by, true));
  assert.deepEqual(steps(1), [4, 4, 5, 9]);
  assert.deepEqual(steps(-1), [0, 0, 0, 5]);
});
