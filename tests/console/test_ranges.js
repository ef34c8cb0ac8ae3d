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

const { read, shareOf, stepped, valueAt, write } = await import(
  asModule(new URL("../../src/console/widgets/ranges.js", import.meta.url))
);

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
      assert.equal(read(range, typed), value, typed);
});

test("what is shown reads back, and leads to the same place on the slider", () => {
  for (const range of RANGES) {
    for (let share = 0; share <= 1; share += 1 / 64) {
      const value = valueAt(range, share);
      assert.ok(Math.abs(read(range, write(range, value)) - value) < 1e-9, write(range, value));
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
