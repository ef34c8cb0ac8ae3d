// A bus's meter: RMS inside peak, a line that holds the peak, and the highest peak in figures.

import { button, element, place, setText } from "../widgets/dom.js";
import { SILENCE_DB, shareOfLevel, writeLevel } from "../widgets/ranges.js";

/** @import { Peaks } from "./peaks.js" */

const HOLD_MS = 1500;
const FALL_DB_PER_MS = 0.03;

export class Meter {
  #levels = { peak: SILENCE_DB, rms: SILENCE_DB, hold: SILENCE_DB };
  #shownHighest = NaN;
  #shownAt = 0;
  #heldAt = 0;
  #bus;
  #peaks;

  /** @param {string} bus @param {Peaks} peaks */
  constructor(bus, peaks) {
    this.#bus = bus;
    this.#peaks = peaks;
    const clear = () => {
      peaks.clear(bus);
      this.#showHighest();
    };
    const bars = Object.keys(this.#levels).map((name) => element("div", name));
    this.root = element("div", { class: "meter", "aria-hidden": "true" }, ...bars);
    this.readout = button("", clear, {
      class: "highest",
      title: "The highest peak, in dBFS. Press to clear.",
      "aria-label": `${bus} highest peak`,
    });
    this.#showHighest();
  }

  /** @param {number} peak @param {number} rms */
  show(peak, rms) {
    const now = performance.now();
    const fall = (now - this.#shownAt) * FALL_DB_PER_MS;
    this.#shownAt = now;
    this.#move("peak", peak, fall);
    this.#move("rms", rms, fall);
    if (peak >= this.#levels.hold) this.#heldAt = now;
    this.#move("hold", peak, now - this.#heldAt > HOLD_MS ? fall : 0);
    this.#peaks.note(this.#bus, peak);
    this.#showHighest();
  }

  /** @param {"peak" | "rms" | "hold"} bar @param {number} db @param {number} mostFall */
  #move(bar, db, mostFall) {
    const level = Math.max(db, this.#levels[bar] - mostFall);
    if (level !== this.#levels[bar]) place(this.root, bar, shareOfLevel(level));
    this.#levels[bar] = level;
  }

  #showHighest() {
    const db = this.#peaks.highest(this.#bus);
    if (db === this.#shownHighest) return;
    this.#shownHighest = db;
    setText(this.readout, writeLevel(db));
    this.readout.ariaDescription = `${writeLevel(db)} dBFS`;
    this.readout.classList.toggle("over", db > 0);
  }
}
