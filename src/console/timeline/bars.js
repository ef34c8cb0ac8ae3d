// Draws the plays of the lanes that are in sight, and the errors.

import { shareOfLevel } from "../widgets/ranges.js";
import { drawGrid } from "./graphs.js";

/** @import { Axis } from "./axis.js" */
/** @import { Mark, Play } from "./history.js" */
/** @import { ChartPen } from "./pen.js" */
/** A row has the plays of a lane, or else the errors.
 * @typedef {{key: string, title: string, items: (Play | Mark)[]}} Row */
/** @typedef {{top: number, height: number}} Band */

const LEAST_BAR_PIXELS = 3;
const LEAST_TEXT_PIXELS = 24;
const LEAST_BEAT_PIXELS = 3;

/** Any other state is a virtual one. @type {Record<string, string>} */
const STATE_COLOURS = { real: "green", loading: "violet", queued: "accent", waiting: "edge" };

/** @param {Play | Mark} item @returns {item is Play} */
export const isPlay = (item) => "spans" in item;

/** @param {Play | Mark} item */
export const extentOf = (item) => (isPlay(item) ? item : { start: item.time, end: item.time });

/** @param {ChartPen} pen @param {number} x @param {Band} band @param {string} colour */
function drawCross(pen, x, { top, height }, colour) {
  const context = pen.ink(colour);
  const y = top + height / 2;
  context.lineWidth = 2;
  for (const way of [-4, 4]) {
    context.moveTo(x - 4, y - way);
    context.lineTo(x + 4, y + way);
  }
  context.stroke();
}

/** A real span is filled as high as its level. A wait is a thin line.
 * @param {ChartPen} pen @param {Play} play @param {(time: number) => number} xOf @param {Band} band */
function drawSpans(pen, { start, end, spans, explanations }, xOf, { top, height }) {
  const all = [{ time: start, state: "waiting" }, ...spans];
  all.forEach(({ time, state }, i) => {
    const colour = STATE_COLOURS[state] ?? "amber";
    const until = all[i + 1]?.time ?? end;
    const isWait = state !== "real" && colour !== "amber";
    if (until === time && isWait && i < all.length - 1) return;
    const [x, width] = [xOf(time), Math.max(xOf(until) - xOf(time), LEAST_BAR_PIXELS)];
    if (isWait) return pen.ink(colour).fillRect(x, top + height / 2 - 2, width, 4);
    pen.ink(colour, width > LEAST_BAR_PIXELS ? 0.25 : 1).fillRect(x, top, width, height);
    pen.ink(colour).fillRect(x, top, 1, height);
    if (state !== "real") return;
    explanations.forEach(({ time: from, total }, j) => {
      const left = xOf(Math.max(from, time));
      const right = xOf(Math.min(explanations[j + 1]?.time ?? until, until));
      const level = Math.min(shareOfLevel(total) / shareOfLevel(0), 1) * height;
      if (right > left) pen.ink(colour, 0.35).fillRect(left, top + height, right - left, -level);
    });
  });
}

/** @param {ChartPen} pen @param {Play} play @param {(time: number) => number} xOf @param {Band} band */
function drawMarks(pen, { marks, end }, xOf, { top, height }) {
  const texts = marks.filter(({ kind }) => kind !== "beat");
  let lastBeat = -Infinity;
  for (const { time, kind, text } of marks) {
    const isBar = text.endsWith(".1");
    if (kind !== "beat" || (!isBar && xOf(time) - lastBeat < LEAST_BEAT_PIXELS)) continue;
    lastBeat = xOf(time);
    pen.ink("text", 0.7).fillRect(lastBeat, top + height, 1, isBar ? -height : -height / 4);
  }
  texts.forEach(({ time, kind, text }, i) => {
    const [left, right] = [xOf(time), xOf(texts[i + 1]?.time ?? end)];
    pen.ink("text").fillRect(left, top, kind === "marker" ? 2 : 5, kind === "marker" ? height : 3);
    if (right - left < LEAST_TEXT_PIXELS) return;
    pen.between(left, right - 2, () => pen.ink("text").fillText(text, left + 5, top + height / 2));
  });
}

/** @param {ChartPen} pen @param {Play} play @param {(time: number) => number} xOf @param {Band} band */
function drawPlay(pen, play, xOf, band) {
  if (!play.isDropped || play.end > play.start) drawSpans(pen, play, xOf, band);
  drawMarks(pen, play, xOf, band);
  if (play.isDropped) drawCross(pen, xOf(play.end), band, "red");
  else if (play.fate === "stolen" || play.fate === "runaway")
    pen.ink("red").fillRect(xOf(play.end), band.top - 1, 3, band.height + 2);
}

/**
 * @param {ChartPen} pen @param {Axis} axis @param {Row[]} rows
 * @param {{scrollTop: number, rowHeight: number, chosen?: Play | Mark}} view
 */
export function drawRows(pen, axis, rows, { scrollTop, rowHeight, chosen }) {
  /** What lies far out of sight is drawn just outside it. @param {number} time */
  const xOf = (time) => Math.max(axis.xOf(Math.min(time, axis.now)), axis.left - 5);
  pen.clear();
  drawGrid(pen, axis);
  const first = Math.max(Math.floor(scrollTop / rowHeight), 0);
  const inSight = rows.slice(first, first + Math.ceil(pen.height / rowHeight) + 1);
  pen.between(axis.left, pen.width, () =>
    inSight.forEach(({ items }, offset) => {
      const band = { top: (first + offset) * rowHeight - scrollTop + 3, height: rowHeight - 6 };
      for (const item of items) {
        const { start, end } = extentOf(item);
        if (end < axis.start || start > axis.end) continue;
        if (isPlay(item)) drawPlay(pen, item, xOf, band);
        else drawCross(pen, xOf(start), band, item.kind === "error" ? "red" : "amber");
        if (item !== chosen) continue;
        const context = pen.ink("text");
        context.strokeRect(
          xOf(start) - 5.5,
          band.top - 1.5,
          xOf(end) - xOf(start) + 11,
          band.height + 3,
        );
      }
    }),
  );
}
