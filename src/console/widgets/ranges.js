// How a range's values are spread along a slider, written and read.

import { clamp } from "./dom.js";

/** @import { Range } from "../link/types.js" */

export const SILENCE_DB = -96;

/** The taper of faders and meters: straight between these dB, at these shares of the travel. */
const TAPER_DB = [SILENCE_DB, -60, -48, -36, -24, -12, 12];
const TAPER_SHARES = [0, 0.06, 0.13, 0.22, 0.35, 0.54, 1];

/** @param {number} value @param {number[]} from @param {number[]} to */
function interpolate(value, from, to) {
  let i = 1;
  while (i < from.length - 1 && value > from[i]) i++;
  return to[i - 1] + ((value - from[i - 1]) / (from[i] - from[i - 1])) * (to[i] - to[i - 1]);
}

/** @param {number} db */
export const shareOfLevel = (db) => clamp(interpolate(db, TAPER_DB, TAPER_SHARES), 0, 1);

/** Each scale is straight once bent by the first function. The second bends it back.
 * @type {Record<Range["scale"], ((value: number) => number)[]>} */
const SCALE_CURVES = {
  straight: [Number, Number],
  whole: [Number, Math.round],
  logarithmic: [Math.log, Math.exp],
  time: [Math.cbrt, (root) => root ** 3],
  level: [
    (db) => interpolate(db, TAPER_DB, TAPER_SHARES),
    (share) => interpolate(share, TAPER_SHARES, TAPER_DB),
  ],
};

/** @param {Range} range @param {number} value */
export function shareOf({ scale, min, max }, value) {
  const [bend] = SCALE_CURVES[scale];
  return (bend(clamp(value, min, max)) - bend(min)) / (bend(max) - bend(min)) || 0;
}

/** Returns the least change that is worth making. @param {Range} range @param {number} value */
function resolutionAt({ scale, unit, min, max }, value) {
  if (scale === "whole") return 1;
  if (unit === "dB") return 0.1;
  const size = scale === "straight" ? Math.min((max - min) / 2, 100) : value;
  return 10 ** Math.max(Math.floor(Math.log10(size)) - 2, -6);
}

/** @param {Range} range @param {number} share */
export function valueAt(range, share) {
  const { scale, min, max } = range;
  if (share <= 0 || share >= 1) return share <= 0 ? min : max;
  const [bend, unbend] = SCALE_CURVES[scale];
  const value = unbend(bend(min) + share * (bend(max) - bend(min)));
  const grain = resolutionAt(range, value);
  return clamp(Number((Math.round(value / grain) * grain).toPrecision(12)), min, max);
}

/** A step is half a dB, 1 of a whole number, or a hundredth of the travel.
 * @param {Range} range @param {number} value @param {number} steps */
export function stepped(range, value, steps) {
  const least = Math.sign(steps) * resolutionAt(range, value);
  let next = valueAt(range, shareOf(range, value) + steps / 100);
  if (range.scale === "whole") next = value + Math.trunc(steps);
  else if (range.unit === "dB") next = Number((value + steps / 2).toFixed(1));
  if (Math.abs(next - value) < Math.abs(least)) next = value + least;
  return clamp(next, range.min, range.max);
}

/** @param {number} db */
export function writeLevel(db) {
  if (db <= SILENCE_DB) return "−∞";
  const digits = Math.abs(db).toFixed(1);
  return digits === "0.0" ? digits : `${db < 0 ? "−" : "+"}${digits}`;
}

/** @param {number} value @param {number} [digits] that are significant, short of the whole ones */
export function writeNumber(value, digits = 4) {
  const rounded = Math.abs(value) < 10 ** digits ? value.toPrecision(digits) : value.toFixed(0);
  return String(Number(rounded)).replace("-", "−");
}

/** Returns the unit in which a value is written, and that unit's size.
 * @param {string} unit @param {number} value @returns {[string, number]} */
function unitFor(unit, value) {
  if (unit === "Hz" && value >= 1000) return ["kHz", 1000];
  return unit === "s" && value < 1 ? ["ms", 0.001] : [unit, 1];
}

/** @param {Pick<Range, "unit">} range @param {number} value */
export function write({ unit }, value) {
  if (unit === "dB") return `${writeLevel(value)} dB`;
  const [name, size] = unitFor(unit, value);
  return `${writeNumber(value / size)} ${name}`.trim();
}

/** A bare number is in the unit on show, except that nobody means hundreds of kHz. Returns null if
 * the text is no value of the range.
 * @param {Range} range @param {string} typed @param {number} shown the value that is typed over */
export function read({ scale, unit, min, max }, typed, shown) {
  const text = typed.trim().toLowerCase().replace("−", "-");
  if (scale === "level" && /^-(inf|∞)\s*(db)?$/.test(text)) return min;
  const [, digits, suffix] = /^([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*(.*)$/.exec(text) ?? [];
  const bare = unit === "Hz" && +digits >= 100 ? 1 : unitFor(unit, shown)[1];
  const factors = new Map([[unit.toLowerCase(), 1]]).set("", bare);
  if (unit === "Hz") factors.set("k", 1000).set("khz", 1000);
  if (unit === "s") factors.set("ms", 0.001);
  const factor = factors.get(suffix);
  if (!factor) return null;
  const value = Number((Number(digits) * factor).toPrecision(15));
  return clamp(scale === "whole" ? Math.round(value) : value, min, max);
}
