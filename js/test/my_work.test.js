import assert from "node:assert/strict";
import { test } from "node:test";

import { changesFor, otherWork } from "../site/my_work/joining";
import { joined } from "../site/my_work/journals";
import { knownPaths, placeOfLooseFile } from "../site/my_work/places";
import { bytesOf, newFile } from "../site/storage";

const heading = (format) => `{"journal": "osmosis", "format": ${format}}\n`;
const opened = (id) =>
  `{"fact":"game","id":"${id}","moves":""}\n{"fact":"current","game":"${id}"}\n`;
const step = (id, number) => `["${id}",${number},"d",0]\n`;
const journal = (path, ...lines) => newFile(path, "text", heading(2) + lines.join(""));
const notebook = (path, source, outputs = []) =>
  newFile(path, "json", { cells: [{ cell_type: "code", source, outputs }] });
const paths = (files) => files.map((file) => file.path);
const published = [{ ...notebook("class.ipynb", "as given"), edition: "2" }];

test("journals that both hold play are joined, with each line once", () => {
  const shared = heading(2) + step("a", 1);
  const both = joined(shared + step("b", 1), shared + step("a", 2));
  assert.equal(both, shared + step("b", 1) + step("a", 2));
  assert.equal(joined(both, shared), both);
});

test("a deal that was only opened gives way to the loaded game", () => {
  const loaded = heading(2) + step("a", 1) + step("a", 2);
  assert.equal(joined(heading(2) + step("a", 1) + opened("b"), loaded), loaded);
});

test("a journal in format 1 is joined whole, and only once", () => {
  const [old, stored] = [`${heading(1)}["d",0]\n["d",0]\n`, heading(2) + step("a", 1)];
  assert.equal(joined(stored, old), stored + old);
  assert.equal(joined(stored + old, old), stored + old);
  assert.equal(joined(old, `${old}["d",0]\n`), `${old}["d",0]\n`);
  assert.equal(joined(heading(2) + opened("b"), old), old);
});

test("other work is what the loaded files lack, and not what was only opened or run", () => {
  const loaded = [journal("a.jsonl", step("a", 1)), notebook("mine.ipynb", "mine")];
  const none = [
    journal("a.jsonl", step("a", 1), opened("b")),
    notebook("class.ipynb", "as given", ["an output"]),
    notebook("mine.ipynb", ["mi", "ne"]),
    newFile("folder", "json", null),
  ];
  assert.deepEqual(otherWork(none, loaded, published), []);
  const some = [
    journal("a.jsonl", step("b", 1)),
    journal("b.jsonl", '{"fact":"lesson","lesson":"x"}\n'),
    journal("c.jsonl", '{"fact":"answer","question":"x"}\n'),
    journal("d.jsonl", '{"fact":"game","moves":"d"}\n'),
    notebook("class.ipynb", "edited"),
    newFile("helper.py", "text", "x = 1"),
  ];
  assert.deepEqual(otherWork(some, loaded, published), some);
});

test("a file whose place is taken is kept as a copy, under a name that nothing else has", () => {
  const stored = [notebook("class.ipynb", "here"), newFile("helper.py", "text", "x = 1")];
  const loaded = [
    notebook("class.ipynb", "loaded"),
    notebook("class (my copy).ipynb", "older"),
    newFile("helper.py", "base64", btoa("x = 2")),
  ];
  const { files, copies } = changesFor(stored, loaded, published);
  assert.deepEqual(copies, ["class (my copy 2).ipynb", "helper (my copy).py"]);
  const text = (file) => file.content.cells?.[0].source ?? new TextDecoder().decode(bytesOf(file));
  assert.deepEqual(Object.fromEntries(files.map((file) => [file.path, text(file)])), {
    "class.ipynb": "loaded",
    "class (my copy).ipynb": "older",
    "class (my copy 2).ipynb": "here",
    "helper.py": "x = 2",
    "helper (my copy).py": "x = 1",
  });
  assert.deepEqual(changesFor(files, loaded, published).copies, []);
});

test("a loaded notebook gets its folders, and keeps the edition that it began as", () => {
  const { files } = changesFor([], [notebook("a/b/c.ipynb", "")], published);
  assert.deepEqual(paths(files), ["a/b/c.ipynb", "a", "a/b"]);
  const editionOf = (file) => changesFor([], [file], published).files[0].edition;
  assert.equal(editionOf({ ...notebook("class.ipynb", "x"), edition: "1" }), "1");
  assert.equal(editionOf(notebook("class.ipynb", "x")), "2");
});

test("a loose file goes back to where it came from", () => {
  const known = knownPaths([
    notebook("class.ipynb", 'Journal("class-journal.jsonl")'),
    notebook("week 1/intro.ipynb", "Tutorial(journal='mine.jsonl')"),
    notebook("Week 2 - intro.ipynb", ""),
  ]);
  for (const [name, place] of Object.entries({
    "pupil-1 - my-journal.jsonl": "my-journal.jsonl",
    "pupil - 1 - class-journal (2).jsonl.txt": "class-journal.jsonl",
    "mine.jsonl": "week 1/mine.jsonl",
    "renamed.jsonl": "my-journal.jsonl",
  })) {
    assert.equal(placeOfLooseFile(journal(name), known), place);
  }
  for (const [name, place] of Object.entries({
    "pupil-1 - class(1).ipynb": "class.ipynb",
    "pupil-1 - class": "class.ipynb",
    "intro.ipynb.json": "week 1/intro.ipynb",
    "pupil-1 - Week 2 - intro.ipynb": "Week 2 - intro.ipynb",
    "subclass #2.ipynb": "subclass _2.ipynb",
  })) {
    assert.equal(placeOfLooseFile(notebook(name, ""), known), place);
  }
});
