// Which stretch of time is on show, and where it lies on the screen.

import { clamp } from "../widgets/dom.js";
import { KEPT_MS } from "./history.js";

const SHORTEST_MS = 100;

export class Axis {
  /** So many milliseconds are on show. */
  span = KEPT_MS;
  /** The right edge is so many milliseconds before `now`. */
  back = 0;
  now = 0;
  /** The pixels at which the stretch begins and ends. */
  left = 0;
  right = 1;

  get end() {
    return this.now - this.back;
  }

  get start() {
    return this.end - this.span;
  }

  get msPerPixel() {
    return this.span / (this.right - this.left);
  }

  /** @param {number} time */
  xOf(time) {
    return this.left + (time - this.start) / this.msPerPixel;
  }

  /** @param {number} x */
  timeAt(x) {
    return this.start + (x - this.left) * this.msPerPixel;
  }

  /** @param {number} milliseconds to look further back */
  shift(milliseconds) {
    this.back = clamp(this.back + milliseconds, 0, KEPT_MS - this.span);
  }

  /** @param {number} factor @param {number} time which stays where it is on the screen */
  zoom(factor, time) {
    const before = this.span;
    this.span = clamp(before / factor, SHORTEST_MS, KEPT_MS);
    this.shift((this.end - time) * (1 - this.span / before));
  }

  /** Centres the time, if it is out of sight. @param {number} time */
  reveal(time) {
    if (time < this.start || time > this.end) this.shift(this.end - time - this.span / 2);
  }
}

/** Writes a time as minutes and seconds since the daemon started.
 * @param {number} time @param {number} [decimals] */
export function writeTime(time, decimals = 3) {
  const seconds = ((time % 60000) / 1000).toFixed(decimals).replace(/^\d(?!\d)/, "0$&");
  return `${Math.floor(time / 60000)}:${seconds}`;
}
