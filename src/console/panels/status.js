// The figures along the foot of the page.

import { element, setText } from "../widgets/dom.js";
import { writeLevel } from "../widgets/ranges.js";

/** @import { Live } from "../link/live.js" */
/** @import { Argument } from "../link/osc.js" */

/** Slow enough to read. */
const REDRAW_MS = 250;

/** @typedef {(values: Argument[]) => string} Writer */
/** @type {Writer} */
const plainly = (values) => values.map((value) => value.toLocaleString()).join(" / ");

/** @type {{title: string, from: string[], write?: Writer, worries?: (values: number[]) => boolean}[]} */
const FIGURES = [
  {
    title: "Load",
    from: ["/stat/load"],
    write: ([load]) => `${(+load * 100).toFixed(1)}%`,
    worries: ([load]) => load > 0.8,
  },
  { title: "Underruns", from: ["/stat/underruns"], worries: ([count]) => count > 0 },
  { title: "Real", from: ["/stat/real", "/stat/budget"], worries: ([real, most]) => real >= most },
  { title: "Virtual", from: ["/stat/virtual"] },
  { title: "Stolen", from: ["/stat/stolen"] },
  { title: "Dropped", from: ["/stat/dropped"] },
  { title: "Errors", from: ["/stat/errors"], worries: ([count]) => count > 0 },
  {
    title: "LUFS",
    from: ["/loudness"],
    write: (values) => values.map((lufs, i) => `${"MSI"[i]} ${writeLevel(+lufs)}`).join("  "),
  },
  {
    title: "Output",
    from: ["/stat/device", "/stat/rate", "/stat/latency"],
    write: ([device, rate, latency]) =>
      `${device}, ${+rate / 1000} kHz, ${(+latency * 1000).toFixed(0)} ms`,
  },
];

/** @param {Live} live @param {HTMLElement} root */
export function showStatistics(live, root) {
  for (const { title, from, write = plainly, worries } of FIGURES) {
    const figure = element("dd", title.toLowerCase(), "–");
    /** @type {Argument[][]} */
    const latest = from.map(() => []);
    from.forEach((address, i) => live.watch(address, (args) => (latest[i] = args)));
    root.append(element("div", {}, element("dt", {}, title), figure));
    setInterval(() => {
      if (latest.some((args) => args.length === 0)) return;
      setText(figure, write(latest.flat()));
      figure.classList.toggle("worry", worries?.(latest.flat().map(Number)) ?? false);
    }, REDRAW_MS);
  }
}
