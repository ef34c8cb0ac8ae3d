// Draws the ruler, and the graphs of voices, load and memory.

import { writeNumber } from "../widgets/ranges.js";
import { writeTime } from "./axis.js";

/** @import { Axis } from "./axis.js" */
/** @import { Figures } from "./history.js" */
/** @import { ChartPen } from "./pen.js" */

const RULER_HEIGHT = 18;
const TWO_LINES_HEIGHT = 28;
const HEADROOM = 1.4;
const LEAST_TICK_PIXELS = 70;
const TICKS_MS = [10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10000, 20000, 30000];
/** Figures that are further apart have had a break in the connection between them. */
const LONGEST_STEP_MS = 1000;

/** A graph has room for its highest value, and for `leastTop`. Its curves are stacked, top first.
 * @type {{title: string, leastTop: number, write: (value: number) => string,
 *   curves: [Exclude<keyof Figures, "time">, string][]}[]} */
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
 * @param {ChartPen} pen @param {Axis} axis */
export function drawGrid(pen, axis) {
  const step = TICKS_MS.find((ms) => ms / axis.msPerPixel >= LEAST_TICK_PIXELS) ?? 60000;
  const times = [];
  for (
    let time = Math.max(Math.ceil(axis.start / step), 0) * step;
    time <= axis.end;
    time += step
  ) {
    pen.ink("line", 0.7).fillRect(Math.round(axis.xOf(time)), 0, 1, pen.height);
    times.push(time);
  }
  return { times, decimals: step < 100 ? 2 : Number(step < 1000) };
}

/** Each figure is the most since the one before.
 * @param {ChartPen} pen @param {Axis} axis @param {Figures[]} figures
 * @param {(figures: Figures) => number[]} edgesOf the y of the top and of the bottom */
function fillCurve({ context }, axis, figures, edgesOf) {
  for (let i = 1; i < figures.length; i++) {
    const [from, to] = [figures[i - 1].time, figures[i].time];
    const x = axis.xOf(from);
    const [top, bottom] = edgesOf(figures[i]);
    if (to - from < LONGEST_STEP_MS) context.rect(x, top, axis.xOf(to) - x, bottom - top);
  }
  context.fill();
}

/** Beside each graph are its values at the cursor. Returns those as text.
 * @param {ChartPen} pen @param {Axis} axis @param {Figures[]} all @param {number} cursor */
export function drawGraphs(pen, axis, all, cursor) {
  const figures = all.filter(
    ({ time }) => time > axis.start - LONGEST_STEP_MS && time < axis.end + LONGEST_STEP_MS,
  );
  const atCursor = figures.find(({ time }) => time >= cursor) ?? figures.at(-1);
  pen.clear();
  const height = (pen.height - RULER_HEIGHT) / GRAPHS.length;
  const isTall = height >= TWO_LINES_HEIGHT;
  const { times, decimals } = drawGrid(pen, axis);
  for (const time of times)
    pen.ink("faint").fillText(writeTime(time, decimals), axis.xOf(time) + 4, RULER_HEIGHT / 2);
  const readings = GRAPHS.map(({ title, leastTop, write, curves }, index) => {
    const y = RULER_HEIGHT + index * height;
    const most = Math.max(0, ...figures.map((each) => each[curves[0][0]]));
    const top = Math.max(most, leastTop) * HEADROOM;
    pen.ink("line").fillRect(0, Math.round(y), pen.width, 1);
    pen.between(axis.left, pen.width, () => {
      curves.forEach(([key, colour], i) => {
        const yOf = (/** @type {number} */ value) => y + height * (1 - value / top);
        const below = curves[i + 1]?.[0];
        pen.ink(colour, 0.55);
        fillCurve(pen, axis, figures, (each) => [yOf(each[key]), yOf(below ? each[below] : 0)]);
      });
      if (isTall) pen.ink("text").fillText(`most ${write(most)}`, axis.left + 4, y + 7);
    });
    const values = atCursor ? curves.map(([key]) => write(atCursor[key])).reverse() : [];
    const reading = `${title}  ${values.join(" real of ")}`;
    const lines = isTall ? reading.split("  ") : [reading];
    pen.between(0, axis.left - 4, () =>
      lines.forEach((line, i) =>
        pen.ink("text").fillText(line, 10, y + (height * (i + 1)) / (lines.length + 1)),
      ),
    );
    return reading;
  });
  return readings.join(", ");
}
