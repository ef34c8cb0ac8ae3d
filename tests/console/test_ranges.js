import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

/** Node.js takes a .js file outside a package of modules for a script, so these are given as data. */
function asModule(url) {
  const source = fs
    .readFileSync(url, "utf8")
    .replace(
      /^(import .* from )"(.*)"/gm,
      (_, start, path) => `${start}"${asModule(new URL(path, url))}"`,
    );
  return `data:text/javascript;base64,${Buffer.from(source).toString("base64")}`;
}

const load = (path) => import(asModule(new URL(`../../src/console/${path}`, import.meta.url)));
const { read, shareOf, stepped, valueAt, write } = await load("widgets/ranges.js");
const { matcher } = await load("widgets/search.js");
const { History } = await load("timeline/history.js");
const { decode, encode } = await load("link/osc.js");

const LEVEL = { scale: "level", unit: "dB", min: -96, max: 12 };
const CUTOFF = { scale: "logarithmic", unit: "Hz", min: 20, max: 20000 };
const TIME = { scale: "time", unit: "s", min: 0, max: 4 };
const GEAR = { scale: "whole", unit: "", min: -1, max: 6 };
const RANGES = [LEVEL, CUTOFF, TIME, GEAR, { scale: "straight", unit: "", min: 0, max: 1 }];

test("values are read as people type them", () => {
  const cases = [
    [LEVEL, { "-6": -6, " −6.5 dB ": -6.5, "+3db": 3, "-inf": -96, 40: 12 }],
    [LEVEL, { "": null, "1,5": null, "6 Hz": null, loud: null }],
    [CUTOFF, { "2k": 2000, "2.5 kHz": 2500, "440 Hz": 440, "1e3": 1000, "-inf": null }],
    [TIME, { "250 ms": 0.25, ".5": 0.5, "2s": 2 }],
    [GEAR, { 2.6: 3 }],
  ];
  for (const [range, values] of cases)
    for (const [typed, value] of Object.entries(values))
      assert.equal(read(range, typed, 1), value, typed);
});

test("a bare number is in the unit on show", () => {
  assert.equal(read(TIME, "30", 0.02), 0.03);
  assert.equal(read(TIME, "3", 2), 3);
  assert.equal(read(CUTOFF, "2", 1500), 2000);
  assert.equal(read(CUTOFF, "800", 1500), 800);
  assert.equal(read(CUTOFF, "30", 80), 30);
});

test("a search is blind to accents, but not to the marks of other scripts", () => {
  assert.ok(matcher("epees COEUR")("cœur/Épées") && matcher("épées")("epees"));
  assert.ok(!matcher("が")("か"));
});

test("a large id is sent whole", () => {
  const message = { address: "/explain", args: [2 ** 30 + 1, 0.5] };
  assert.deepEqual(decode(encode(message).buffer), message);
});

test("the history keeps a minute and all that lives, and begins again with a new daemon", () => {
  const history = new History();
  const lanes = () => history.recording.lanes.map(({ plays }) => plays.map(({ id }) => id));
  const post = (id, time) => history.take(["state", time, id, "p", "hum", "", "real", time]);
  const end = (id, time) => history.take(["ended", time, id, "p", "hum", "", "finished"]);
  post(1, 0);
  post(2, 10);
  end(2, 20);
  post(3, 30000);
  end(3, 30000);
  assert.deepEqual(lanes(), [[1], [2, 3]]);
  history.take(["figures", 70000, 1, 1, 0, 0]);
  assert.deepEqual(lanes(), [[1], [3]]);
  end(0, 70001);
  assert.equal(history.living.size, 0);
  post(7, 5);
  assert.deepEqual(lanes(), [[7]]);
});

test("what is shown reads back, and leads to the same place on the slider", () => {
  for (const range of RANGES) {
    for (let share = 0; share <= 1; share += 1 / 64) {
      const value = valueAt(range, share);
      assert.ok(Math.abs(read(range, write(range, value), 0) - value) < 1e-9, write(range, value));
      if (range !== GEAR) assert.ok(Math.abs(shareOf(range, value) - share) < 0.01, `${value}`);
    }
  }
});

test("steps, fine ones too, lead from end to end and never stick", () => {
  for (const range of RANGES) {
    for (const steps of [1, 0.2, -1, -0.2]) {
      const [start, end] = steps > 0 ? [range.min, range.max] : [range.max, range.min];
      let value = start;
      for (let presses = 0; value !== end && presses < 2000; presses++)
        value = stepped(range, value, steps);
      assert.equal(value, end, `${range.scale} by ${steps}`);
    }
  }
});
