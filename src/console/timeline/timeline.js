// The last minute: a bar for each play, under graphs of voices, load and memory.

import { poll } from "../link/polling.js";
import { button, clamp, element, setText } from "../widgets/dom.js";
import { List } from "../widgets/list.js";
import { searchBox, tally } from "../widgets/search.js";
import { Axis, writeTime } from "./axis.js";
import { drawRows, extentOf, isPlay } from "./bars.js";
import { details } from "./details.js";
import { listenToGestures } from "./gestures.js";
import { drawGraphs } from "./graphs.js";
import { KEPT_MS } from "./history.js";
import { ChartPen } from "./pen.js";
import { rowsOf } from "./rows.js";

/** @import { Context } from "../main.js" */
/** @import { Row } from "./bars.js" */
/** @import { Mark, Play, Recording } from "./history.js" */

const POLL_MS = 100;
const ZOOM_STEP = 2;
const RIGHT_MARGIN = 14;

const viewState = {
  query: "",
  axis: new Axis(),
  frozen: /** @type {Recording | null} */ (null),
  /** `time` is where it was pressed. @type {{row?: string, item?: Play | Mark, time?: number}} */
  chosen: {},
};

/** @param {Row[]} rows */
const countPlays = (rows) =>
  rows.reduce((sum, { items }) => sum + (isPlay(items[0]) ? items.length : 0), 0);

class TimelineView {
  #graphs = new ChartPen(element("canvas", { class: "graphs", role: "img" }));
  #bars = new ChartPen(element("canvas", { "aria-hidden": "true" }));
  #why = element("section", { class: "why", "aria-label": "Why" });
  #count = element("span", "count");
  #notice = element("p", "cut");
  #freeze = button("Freeze", () => this.#setFrozen(!viewState.frozen));
  /** @type {Row[]} */
  #rows = [];
  /** @type {number | null} */
  #hoverX = null;
  #history;
  #list;

  /** @param {Context} context */
  constructor({ history, signal }) {
    this.#history = history;
    /** @type {List<Row>} */
    this.#list = new List({
      label: "Lanes. Left and right choose a play. Plus and minus zoom.",
      cells: ["name event"],
      keyOf: ({ key }) => key,
      describe: ({ key, title }, node) => {
        node.classList.toggle("errors", key === "errors");
        return [(node.title = title)];
      },
      choose: (row) => this.#chooseNear(row, extentOf(viewState.chosen.item ?? row.items[0]).start),
      signal,
    });
    const { root } = this.#list;
    root.addEventListener("scroll", () => this.#draw());
    root.addEventListener("click", (event) => this.#click(event));
    root.addEventListener("keydown", ({ key }) => this.#press(key));
    this.#list.mark(viewState.chosen.row);
    this.#arrange();
    poll(async () => this.#refresh(), POLL_MS, signal);
  }

  get nodes() {
    const { axis } = viewState;
    const search = searchBox("Search the timeline", viewState, () => this.#arrange());
    const zooms = [
      button("−", () => this.#zoom(1 / ZOOM_STEP), { class: "step", "aria-label": "Zoom out" }),
      button("+", () => this.#zoom(ZOOM_STEP), { class: "step", "aria-label": "Zoom in" }),
    ];
    const lanes = element("div", "lanes", this.#list.root, this.#bars.context.canvas);
    const chart = element("div", "timeline", this.#graphs.context.canvas, this.#notice, lanes);
    listenToGestures(chart, {
      drag: (pixels) => {
        this.#setFrozen(true);
        axis.shift(pixels * axis.msPerPixel);
        this.#draw();
      },
      zoom: (factor, x) => this.#zoom(factor, axis.timeAt(x)),
      hover: (x) => (this.#hoverX = x),
    });
    const bar = element("div", "bar", search, this.#count, this.#freeze, ...zooms);
    return [bar, element("div", "split", chart, this.#why)];
  }

  get #recording() {
    return viewState.frozen ?? this.#history.recording;
  }

  /** The chosen item is cloned with the rest, so that it is still among them.
   * @param {boolean} isFrozen */
  #setFrozen(isFrozen) {
    if (isFrozen === Boolean(viewState.frozen)) return;
    if (isFrozen) {
      const clones = structuredClone({ frozen: this.#history.recording, chosen: viewState.chosen });
      Object.assign(viewState, clones);
    } else {
      Object.assign(viewState, { frozen: null, chosen: {} });
      viewState.axis.back = 0;
    }
    this.#arrange();
  }

  /** While time runs, the present stays at the right edge.
   * @param {number} factor @param {number} [time] */
  #zoom(factor, time) {
    const { axis, frozen, chosen } = viewState;
    const chosenTime = chosen.item && (chosen.time ?? extentOf(chosen.item).start);
    const around = clamp(time ?? chosenTime ?? axis.end, axis.start, axis.end);
    axis.zoom(factor, frozen ? around : axis.end);
    this.#draw();
  }

  /** @param {Row} row @param {number} time */
  #chooseNear({ key, items }, time) {
    /** @param {Play | Mark} item */
    const gapOf = (item) => Math.max(extentOf(item).start - time, time - extentOf(item).end);
    this.#choose({ row: key, item: items.reduce((a, b) => (gapOf(b) < gapOf(a) ? b : a)) });
  }

  /** @param {typeof viewState.chosen} chosen */
  #choose(chosen) {
    viewState.chosen = chosen;
    this.#showDetails();
    this.#draw();
  }

  /** The list has just chosen the row. @param {MouseEvent} event */
  #click({ clientX, target }) {
    const { axis } = viewState;
    const x = clientX - this.#list.root.getBoundingClientRect().left;
    const row = this.#rows.find(({ key }) => key === viewState.chosen.row);
    if (!row || !(target instanceof Element) || !target.closest("[role=option]")) return;
    this.#chooseNear(row, x < axis.left ? axis.end : axis.timeAt(x));
    if (x >= axis.left) this.#choose({ ...viewState.chosen, time: axis.timeAt(x) });
  }

  /** @param {string} key */
  #press(key) {
    if (key === "+" || key === "=" || key === "-")
      this.#zoom(key === "-" ? 1 / ZOOM_STEP : ZOOM_STEP);
    const way = Number(key === "ArrowRight") - Number(key === "ArrowLeft");
    if (way === 0) return;
    this.#setFrozen(true);
    const { row, item } = viewState.chosen;
    const items = this.#rows.find((each) => each.key === row)?.items ?? [];
    const next = item && items[items.indexOf(item) + way];
    if (!next) return;
    viewState.axis.reveal(extentOf(next).start);
    this.#choose({ row, item: next });
  }

  /** Rows stand still under a pressed button, so that the click lands on the one that was meant. */
  #refresh() {
    if (viewState.frozen || this.#list.root.matches(":active")) this.#draw();
    else this.#arrange();
  }

  #arrange() {
    const recording = this.#recording;
    const { now, wholeSince, lanes } = recording;
    this.#rows = rowsOf(recording, viewState.query.trim());
    this.#list.show(this.#rows);
    this.#freeze.ariaPressed = String(Boolean(viewState.frozen));
    const all = lanes.reduce((sum, { plays }) => sum + plays.length, 0);
    setText(this.#count, `${tally(countPlays(this.#rows), all)} ${all === 1 ? "play" : "plays"}`);
    setText(
      this.#notice,
      `There are too many plays to keep those before ${writeTime(wholeSince)}.`,
    );
    this.#notice.hidden = wholeSince === 0 || wholeSince < now - KEPT_MS;
    viewState.axis.now = now;
    this.#showDetails();
    this.#draw();
  }

  /** What has not changed stays, so that it can be scrolled and copied. */
  #showDetails() {
    const made = element("div", {}, ...details(viewState.chosen.item, viewState.chosen.time));
    if (made.textContent !== this.#why.textContent) this.#why.replaceChildren(...made.childNodes);
  }

  #draw() {
    const { axis, chosen } = viewState;
    const { root, rowHeight } = this.#list;
    if (!root.isConnected) return;
    axis.left = parseFloat(getComputedStyle(root).getPropertyValue("--gutter"));
    axis.right = Math.max(root.offsetWidth - RIGHT_MARGIN, axis.left + 1);
    const cursor =
      this.#hoverX !== null && this.#hoverX > axis.left ? axis.timeAt(this.#hoverX) : axis.end;
    this.#graphs.context.canvas.ariaLabel = drawGraphs(
      this.#graphs,
      axis,
      this.#recording.figures,
      cursor,
    );
    drawRows(this.#bars, axis, this.#rows, {
      scrollTop: root.scrollTop,
      rowHeight,
      chosen: chosen.item,
    });
    for (const pen of [this.#graphs, this.#bars])
      pen.ink("faint", 0.6).fillRect(Math.round(axis.xOf(cursor)), 0, 1, pen.height);
  }
}

/** @param {Context} context */
export const timelineView = (context) => new TimelineView(context).nodes;
