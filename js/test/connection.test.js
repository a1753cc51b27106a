import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { Connection } from "../src/host/connection";
import { Presence } from "../src/host/presence";

globalThis.document = new EventTarget();
globalThis.addEventListener = () => {};
globalThis.IntersectionObserver = class {
  observe() {}
};

beforeEach(() => mock.timers.enable());
afterEach(() => mock.timers.reset());

/** In small steps, so that timers which other timers start also run. */
function wait(seconds) {
  for (let step = 0; step < seconds * 20; step++) mock.timers.tick(50);
}

function connect(send) {
  const sent = [];
  const { signal } = new AbortController();
  const model = { send: send ?? ((message) => sent.push(message)) };
  const retry = () => presence.sayHello();
  const connection = new Connection(model, { silence() {}, retry }, signal);
  const presence = new Presence(connection, {}, signal);
  const answer = (serial) =>
    connection.receive({ revision: 7, acks: { [connection.clientId]: serial } });
  const count = (name) => sent.filter(({ action }) => action === name).length;
  return { connection, presence, sent, answer, count };
}

test("an action is pending until a snapshot acknowledges its number", () => {
  const { connection, sent, answer } = connect();
  connection.send("play", "2H");
  connection.send("play", "3H");
  assert.equal(answer(1), true);
  assert.equal(answer(1), false);
  assert.equal(connection.isWaitingFor("play", "2H"), false);
  assert.equal(connection.isWaitingFor("play", "3H"), true);
  connection.send("turn");
  const view = connection.clientId;
  assert.deepEqual(sent[2], { action: "turn", value: "", view, serial: 3, revision: 7 });
});

test("the kernel counts as silent after two seconds, is asked again, and can come back", () => {
  const { connection, answer, count } = connect();
  connection.send("turn");
  wait(1.9);
  assert.equal(connection.isKernelSilent, false);
  wait(0.2);
  assert.equal(connection.isKernelSilent, true);
  wait(5);
  assert.equal(count("hello"), 1);
  answer(1);
  wait(60);
  assert.deepEqual([connection.isKernelSilent, count("hello")], [false, 1]);
});

test("an action that cannot be sent counts as silence at once", () => {
  const { connection } = connect(() => assert.fail("The kernel is gone."));
  connection.send("turn");
  wait(0.05);
  assert.equal(connection.isKernelSilent, true);
});

test("a disabled table sends no action, and still polls", () => {
  const { connection, presence, sent } = connect();
  connection.isDisabled = true;
  connection.send("turn");
  presence.expectSnapshot(250);
  wait(1);
  assert.deepEqual(
    sent.map(({ action }) => action),
    ["sync"],
  );
});

test("polls do not pile up behind a busy kernel, or count as silence", () => {
  const { connection, presence, count } = connect();
  for (let snapshot = 0; snapshot < 30; snapshot++) {
    presence.expectSnapshot(250);
    wait(0.35);
  }
  assert.deepEqual([count("sync"), connection.isKernelSilent], [1, false]);
  wait(60);
  assert.equal(count("sync"), 6);
});

test("a stream of snapshots is acknowledged once a second, and after the last", () => {
  const { presence, count } = connect();
  for (let snapshot = 0; snapshot < 25; snapshot++) {
    presence.acknowledge();
    wait(0.1);
  }
  assert.equal(count("seen"), 3);
  wait(10);
  assert.equal(count("seen"), 4);
});
