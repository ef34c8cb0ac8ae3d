// The figures along the foot of the page.

import { poll } from "../link/polling.js";
import { element, setText } from "../widgets/dom.js";
import { writeLevel } from "../widgets/ranges.js";

/** @import { Live } from "../link/live.js" */
/** @import { Argument } from "../link/osc.js" */

/** The figures are polled, because a subscription would change too fast to read. */
const POLL_MS = 250;

/** @typedef {(values: Argument[]) => string} Writer */
/** @type {Writer} */
const plainly = (values) => values.map((value) => value.toLocaleString()).join(" / ");

/** @type {{title: string, from: string[], write?: Writer, isWarning?: (values: number[]) => boolean}[]} */
const FIGURES = [
  {
    title: "Load",
    from: ["/stat/load"],
    write: ([load]) => `${(+load * 100).toFixed(1)}%`,
    isWarning: ([load]) => load > 0.8,
  },
  { title: "Underruns", from: ["/stat/underruns"], isWarning: ([count]) => count > 0 },
  {
    title: "Real",
    from: ["/stat/real", "/stat/budget"],
    isWarning: ([real, most]) => real >= most,
  },
  { title: "Virtual", from: ["/stat/virtual"] },
  { title: "Stolen", from: ["/stat/stolen"] },
  { title: "Dropped", from: ["/stat/dropped"] },
  { title: "Errors", from: ["/stat/errors"], isWarning: ([count]) => count > 0 },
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
export function showStatistics({ connection }, root) {
  const figures = FIGURES.map(({ title }) => {
    const figure = element("dd", title.toLowerCase(), "–");
    root.append(element("div", {}, element("dt", {}, title), figure));
    return figure;
  });
  const addresses = FIGURES.flatMap(({ from }) => from);
  poll(async () => {
    const replies = await connection.ask(addresses, /^\/(stat\/|loudness$)/);
    if (!replies) return;
    const answers = new Map(replies.map(({ address, args }) => [address, args]));
    FIGURES.forEach(({ from, write = plainly, isWarning }, i) => {
      const values = from.flatMap((address) => answers.get(address) ?? []);
      setText(figures[i], write(values));
      figures[i].classList.toggle("worry", isWarning?.(values.map(Number)) ?? false);
    });
  }, POLL_MS);
}
