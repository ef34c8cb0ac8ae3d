// A bus's meter: RMS inside peak, a line that holds the peak, and the highest peak in figures.

import { button, element, place, setText } from "../widgets/dom.js";
import { SILENCE_DB, shareOfLevel, writeLevel } from "../widgets/ranges.js";

const HOLD_MS = 1500;
const FALL_DB_PER_MS = 0.03;

export class Meter {
  #levels = { peak: SILENCE_DB, rms: SILENCE_DB, hold: SILENCE_DB };
  #highest = SILENCE_DB;
  #shownAt = 0;
  #heldAt = 0;

  /** @param {string} bus */
  constructor(bus) {
    const bars = Object.keys(this.#levels).map((name) => element("div", name));
    this.root = element("div", { class: "meter", "aria-hidden": "true" }, ...bars);
    this.readout = button("", () => this.#showHighest(SILENCE_DB), {
      class: "highest",
      title: "The highest peak, in dBFS. Press to clear.",
      "aria-label": `${bus} highest peak`,
    });
    this.#showHighest(SILENCE_DB);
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
    if (peak > this.#highest) this.#showHighest(peak);
  }

  /** @param {"peak" | "rms" | "hold"} bar @param {number} db @param {number} mostFall */
  #move(bar, db, mostFall) {
    const level = Math.max(db, this.#levels[bar] - mostFall);
    if (level !== this.#levels[bar]) place(this.root, bar, shareOfLevel(level));
    this.#levels[bar] = level;
  }

  /** @param {number} db */
  #showHighest(db) {
    this.#highest = db;
    setText(this.readout, writeLevel(db));
    this.readout.ariaDescription = `${writeLevel(db)} dBFS`;
    this.readout.classList.toggle("over", db > 0);
  }
}
