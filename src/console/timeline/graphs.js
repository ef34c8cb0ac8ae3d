// Draws the ruler, and the graphs of voices, load and memory.

import { writeNumber } from "../widgets/ranges.js";
import { writeTime } from "./axis.js";

/** @import { Axis } from "./axis.js" */
/** @import { Figures } from "./history.js" */
/** @import { Colour, Pen } from "./pen.js" */

const RULER_HEIGHT = 18;
const LEAST_TICK_PIXELS = 70;
const TICKS_MS = [10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10000, 20000, 30000];
/** Figures that are further apart have had a break in the connection between them. */
const LONGEST_STEP_MS = 1000;

/** A graph's top is its highest value, or else `leastTop`.
 * @type {{title: string, leastTop: number, write: (value: number) => string,
 *   curves: [Exclude<keyof Figures, "time">, Colour][]}[]} */
const GRAPHS = [
  {
    title: "Voices",
    leastTop: 4,
    write: (count) => count.toLocaleString(),
    curves: [
      ["all", "amber"],
      ["real", "green"],
    ],
  },
  {
    title: "Load",
    leastTop: 0.1,
    write: (load) => `${(load * 100).toFixed(1)}%`,
    curves: [["load", "accent"]],
  },
  {
    title: "Memory",
    leastTop: 1,
    write: (mib) => `${writeNumber(mib, 3)} MiB`,
    curves: [["memory", "violet"]],
  },
];

/** Draws the lines of the ruler from top to bottom, and returns their times.
 * @param {Pen} pen @param {Axis} axis */
export function drawGrid(pen, axis) {
  const step = TICKS_MS.find((ms) => ms / axis.msPerPixel >= LEAST_TICK_PIXELS) ?? 60000;
  const times = [];
  for (
    let time = Math.max(Math.ceil(axis.start / step), 0) * step;
    time <= axis.end;
    time += step
  ) {
    pen.use("line", 0.7).fillRect(Math.round(axis.xOf(time)), 0, 1, pen.height);
    times.push(time);
  }
  return { times, decimals: step < 100 ? 2 : Number(step < 1000) };
}

/** Each figure is the most since the one before.
 * @param {Pen} pen @param {Axis} axis @param {Figures[]} figures
 * @param {(figures: Figures) => number} heightOf @param {number} bottom */
function fillCurve({ context }, axis, figures, heightOf, bottom) {
  context.beginPath();
  for (let i = 1; i < figures.length; i++) {
    const [from, to] = [figures[i - 1].time, figures[i].time];
    const x = axis.xOf(from);
    if (to - from < LONGEST_STEP_MS)
      context.rect(x, bottom, axis.xOf(to) - x, -heightOf(figures[i]));
  }
  context.fill();
}

/** Beside each graph are its values at the cursor. Returns those as text.
 * @param {Pen} pen @param {Axis} axis @param {Figures[]} all @param {number} cursor */
export function drawGraphs(pen, axis, all, cursor) {
  const figures = all.filter(
    ({ time }) => time > axis.start - LONGEST_STEP_MS && time < axis.end + LONGEST_STEP_MS,
  );
  const atCursor = figures.find(({ time }) => time >= cursor) ?? figures.at(-1);
  pen.clear();
  const height = (pen.height - RULER_HEIGHT) / GRAPHS.length;
  const { times, decimals } = drawGrid(pen, axis);
  for (const time of times)
    pen.use("faint").fillText(writeTime(time, decimals), axis.xOf(time) + 4, RULER_HEIGHT / 2);
  const readings = GRAPHS.map(({ title, leastTop, write, curves }, index) => {
    const y = RULER_HEIGHT + index * height;
    const top = Math.max(leastTop, ...figures.map((each) => each[curves[0][0]]));
    pen.use("line").fillRect(0, Math.round(y), pen.width, 1);
    pen.between(axis.left, axis.right, () => {
      for (const [key, colour] of curves) {
        pen.use(colour, key === "real" ? 1 : 0.55);
        fillCurve(pen, axis, figures, (each) => (each[key] / top) * (height - 4), y + height);
      }
      pen.use("faint").fillText(write(top), axis.left + 4, y + 9);
    });
    const values = atCursor ? curves.map(([key]) => write(atCursor[key])).reverse() : [];
    const reading = `${title}  ${values.join(" real of ")}`;
    pen.between(0, axis.left - 4, () => pen.use("text").fillText(reading, 10, y + height / 2));
    return reading;
  });
  return readings.join(", ");
}
