// The highest peak of each bus, which outlasts the meter that shows it.

import { SILENCE_DB } from "../widgets/ranges.js";

/** @import { Live } from "../link/live.js" */
/** @import { Bus } from "../link/types.js" */

/** Each meter sends 30 messages a second, so any further buses are measured only while in sight. */
const MOST_FOLLOWED = 64;

export class Peaks {
  /** @type {Map<string, number>} */
  #highest = new Map();
  #following = new AbortController();
  #live;

  /** @param {Live} live */
  constructor(live) {
    this.#live = live;
  }

  /** @param {Bus[]} buses */
  follow(buses) {
    const before = this.#following;
    const { signal } = (this.#following = new AbortController());
    for (const { name } of buses.slice(0, MOST_FOLLOWED))
      this.#live.watch(`/bus/${name}/meter`, ([peak]) => this.note(name, +peak), signal);
    before.abort();
  }

  /** @param {string} bus */
  highest(bus) {
    return this.#highest.get(bus) ?? SILENCE_DB;
  }

  /** @param {string} bus @param {number} db */
  note(bus, db) {
    if (db > this.highest(bus)) this.#highest.set(bus, db);
  }

  /** @param {string} bus */
  clear(bus) {
    this.#highest.delete(bus);
  }
}
