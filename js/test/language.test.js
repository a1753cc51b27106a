import assert from "node:assert/strict";
import { afterEach, test } from "node:test";
import { _, ENGLISH, ngettext, pgettext, useCatalogue } from "../src/language.ts";

const digits = (rule) => Array.from({ length: 200 }, (_, count) => rule(count)).join("");
const CATALOGUE = {
  language: "xx",
  messages: {
    "Row {number}": "{number}. row",
    "verb\u0004Deal": "Give",
    "{count} card": {
      forms: ["{count} first", "{count} second"],
      index: digits((count) => (count % 10 === 1 && count % 100 !== 11 ? 0 : 1)),
    },
  },
};
const cards = (count) => ngettext("{count} card", "{count} cards", count);

afterEach(() => useCatalogue(ENGLISH));

test("English needs no catalogue", () => {
  useCatalogue({});
  assert.equal(_("Row {number}", { number: 0 }), "Row 0");
  assert.deepEqual([0, 1, 2].map(cards), ["0 cards", "1 card", "2 cards"]);
});

test("a message is translated, and a missing one stays English", () => {
  useCatalogue(CATALOGUE);
  assert.equal(_("Row {number}", { number: 2 }), "2. row");
  assert.equal(pgettext("verb", "Deal"), "Give");
  assert.equal(_("Deal"), "Deal");
  assert.equal(pgettext("noun", "Deal"), "Deal");
});

test("the plural form follows the language's rule, for large counts too", () => {
  useCatalogue(CATALOGUE);
  const expected = ["21 first", "11 second", "1021 first", "1011 second"];
  assert.deepEqual([21, 11, 1021, 1011].map(cards), expected);
});

test("a value is put in as it is", () => {
  assert.equal(_("{a} {b}", { a: "{b} $&", b: "x" }), "{b} $& x");
});
