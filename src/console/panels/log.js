// The project's present mistakes, and the daemon's latest warnings and errors.

import { fetchData, poll } from "../link/polling.js";
import { element } from "../widgets/dom.js";

/** @import { Log, LogEntry } from "../link/types.js" */
/** @import { Context } from "../main.js" */

const POLL_MS = 1000;

/** Keeps the latest log, and fires "change" when it changes. */
export class LogWatch extends EventTarget {
  /** @type {Log} */
  log = { mistakes: [], areMistakesCut: false, entries: [] };
  #json = "";

  /** @param {() => boolean} isConnected */
  constructor(isConnected) {
    super();
    poll(async () => {
      const json = isConnected() && (await fetchData("log"));
      if (!json || json === this.#json) return;
      this.#json = json;
      this.log = JSON.parse(json);
      this.dispatchEvent(new Event("change"));
    }, POLL_MS);
  }
}

/** @param {LogEntry} entry */
function entryLine({ time, isError, text }) {
  const level = isError ? "error" : "warning";
  const clock = new Date(time * 1000).toLocaleTimeString(undefined, { hourCycle: "h23" });
  const parts = [element("time", "faint", clock), element("span", level, level)];
  return element("li", {}, ...parts, element("span", {}, text));
}

/** @param {string} title @param {Node[]} lines @param {string | false} cut what is left out */
function section(title, lines, cut) {
  const body = lines.length > 0 ? element("ol", {}, ...lines) : element("p", "faint", "None.");
  return element("section", {}, element("h2", {}, title), cut && element("p", "cut", cut), body);
}

/** @param {Context} context */
export function logView({ logWatch, signal }) {
  const attributes = { role: "group", tabindex: 0, "aria-label": "Log" };
  const root = element("div", { class: "log scrolls", ...attributes });
  function show() {
    const { mistakes, areMistakesCut, entries } = logWatch.log;
    const earlier = (entries[0]?.number ?? 1) - 1;
    root.replaceChildren(
      section(
        "Mistakes in the project",
        mistakes.map((text) => element("li", "mistake", text)),
        areMistakesCut &&
          `Only the first ${mistakes.length} fit here. Run foleyd check for the rest.`,
      ),
      section(
        "Warnings and errors, latest first",
        entries.map(entryLine).reverse(),
        earlier > 0 &&
          `Only the latest ${entries.length} are kept. The daemon's output has ${earlier} more.`,
      ),
    );
  }
  logWatch.addEventListener("change", show, { signal });
  show();
  return [root];
}
