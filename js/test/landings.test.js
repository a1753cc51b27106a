import assert from "node:assert/strict";
import { test } from "node:test";
import { withCardLanded } from "../src/table/landings";

const SNAPSHOT = {
  rows: [{ cards: ["7H"] }, { cards: [] }],
  reserves: [[null, "2H"], ["7S"], ["7D"], ["9C"]],
  waste: { cards: ["6H"], under: "5H", count: 2 },
  stock: { card: "KH", count: 9 },
  landings: {
    "2H": "slot 1 2",
    "6H": "slot 1 6",
    KH: "slot 1 13",
    "7S": "slot 2 7",
    "7D": "slot 2 7",
  },
  tips: { "2H": {}, "9C": {} },
  marks: ["2H", "stock"],
};

test("a reserve card goes to its row, with no tip or mark left behind", () => {
  const before = structuredClone(SNAPSHOT);
  const { rows, reserves, tips, marks } = withCardLanded(SNAPSHOT, "2H");
  assert.deepEqual([rows[0].cards, reserves[0]], [["7H", "2H"], [null]]);
  assert.deepEqual([Object.keys(tips), marks], [["9C"], ["stock"]]);
  assert.deepEqual(SNAPSHOT, before);
});

test("the waste shows the card underneath, and an open stock waits for its next", () => {
  assert.deepEqual(withCardLanded(SNAPSHOT, "6H").waste, { cards: ["5H"], under: null, count: 1 });
  assert.deepEqual(withCardLanded(SNAPSHOT, "KH").stock, { card: null, count: 8 });
});

test("a card with no landing stays where it is", () => {
  assert.equal(withCardLanded(SNAPSHOT, "9C"), SNAPSHOT);
});

test("of two cards that were promised one slot, the second waits for Python", () => {
  const { rows, reserves } = ["7S", "7D"].reduce(withCardLanded, SNAPSHOT);
  assert.deepEqual([rows[1].cards, reserves[2]], [["7S"], ["7D"]]);
});
