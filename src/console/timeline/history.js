// What has happened in the last minute, as the daemon's /trace tells it. Times are the daemon's,
// in milliseconds.

/** @import { Argument } from "../link/osc.js" */
/** @import { Cause } from "../voices/causes.js" */
/** @typedef {{time: number, kind: string, text: string}} Mark */
/** @typedef {{time: number, total: number, causes: Cause[]}} Explanation */
/** @typedef {{time: number, real: number, all: number, load: number, memory: number}} Figures */
/**
 * @typedef {object} Play
 * @property {number} id
 * @property {string} name
 * @property {string} event
 * @property {string} emitter
 * @property {number} start when it was posted
 * @property {number} end Infinity while it lives
 * @property {string} fate why it ended or was dropped
 * @property {boolean} isDropped
 * @property {{time: number, state: string}[]} spans each lasts until the next
 * @property {Mark[]} marks its beats, markers and subtitle
 * @property {Explanation[]} explanations
 */
/** The plays of a lane are of one event, and never overlap.
 * @typedef {{key: string, event: string, plays: Play[]}} Lane */
/**
 * @typedef {object} Recording
 * @property {number} now
 * @property {number} wholeSince before this time, plays have been forgotten to save memory
 * @property {Lane[]} lanes
 * @property {Figures[]} figures
 * @property {Mark[]} errors
 */

export const KEPT_MS = 60000;
const PRUNE_MS = 1000;
const MOST_ENDED = 30000;

/** Removes what came before the time, but for the last of that, which is still in force.
 * @param {{time: number}[]} items @param {number} time */
function dropBefore(items, time) {
  items.splice(
    0,
    items.findLastIndex((item) => item.time < time),
  );
}

export class History {
  /** @type {Map<number, Play>} */
  living = new Map();
  #now = 0;
  #wholeSince = 0;
  #prunedAt = 0;
  #laneCount = 0;
  #wasInterrupted = false;
  /** The lanes of each event. @type {Map<string, Lane[]>} */
  #lanes = new Map();
  /** @type {Figures[]} */
  #figures = [];
  /** @type {Mark[]} */
  #errors = [];
  /** The lines of an explanation that has yet to end. @type {Cause[]} */
  #causes = [];

  /** The result goes on changing, unless it is cloned. @returns {Recording} */
  get recording() {
    return {
      now: this.#now,
      wholeSince: this.#wholeSince,
      lanes: [...this.#lanes.values()].flat(),
      figures: this.#figures,
      errors: this.#errors,
    };
  }

  /** @param {Argument[]} args of a /trace */
  take([kind, when, ...rest]) {
    const time = Number(when);
    if (time < this.#now - (this.#wasInterrupted ? 0 : KEPT_MS)) this.#clear();
    this.#wasInterrupted = false;
    this.#now = Math.max(this.#now, time);
    if (kind === "figures") {
      const [real, all, load, memory] = rest.map(Number);
      this.#figures.push({ time, real, all, load, memory });
    } else if (kind === "warning" || kind === "error") {
      this.#errors.push({ time, kind, text: String(rest[0]) });
    } else if (kind === "why") {
      this.#takeCause(time, rest);
    } else {
      this.#takeOfPlay(String(kind), time, rest);
    }
    if (this.#now - this.#prunedAt >= PRUNE_MS) this.#prune();
  }

  /** Nothing more will be heard of the living plays, since the connection has gone. */
  interrupt() {
    for (const play of this.living.values()) this.#end(play, this.#now, "disconnected");
    this.#wasInterrupted = true;
    this.#causes = [];
  }

  /** Time has gone back, so this is another daemon, or its clock has wrapped. */
  #clear() {
    this.living.clear();
    this.#lanes.clear();
    this.#figures = [];
    this.#errors = [];
    this.#now = this.#wholeSince = this.#prunedAt = 0;
  }

  /** @param {number} time @param {Argument[]} args */
  #takeCause(time, [id, stage, source, db]) {
    const causes = this.#causes;
    causes.push({ stage: String(stage), source: String(source), db: Number(db) });
    if (stage !== "total") return;
    this.living.get(Number(id))?.explanations.push({ time, total: Number(db), causes });
    this.#causes = [];
  }

  /** @param {string} kind @param {number} time @param {Argument[]} args */
  #takeOfPlay(kind, time, args) {
    const [name, event, emitter, text] = args.slice(1).map(String);
    const id = Number(args[0]);
    const known = id
      ? this.living.get(id)
      : [...this.living.values()].find((play) => play.name === name && play.event === event);
    const play = known ?? this.#add({ id, name, event, emitter }, time);
    if (kind === "state") {
      if (play.spans.length === 0) this.#place(play, Math.min(Number(args[5]), time));
      play.spans.push({ time, state: text });
    } else if (kind === "ended" || kind === "dropped") {
      if (play.spans.length === 0) this.#place(play, play.start);
      play.isDropped = kind === "dropped";
      this.#end(play, time, text);
    } else {
      play.marks.push({ time, kind, text });
    }
  }

  /** @param {Pick<Play, "id" | "name" | "event" | "emitter">} names @param {number} start */
  #add(names, start) {
    const lists = { spans: [], marks: [], explanations: [] };
    /** @type {Play} */
    const play = { ...names, ...lists, start, end: Infinity, fate: "", isDropped: false };
    this.living.set(play.id, play);
    return play;
  }

  /** Gives the play the first lane that has been free since its post.
   * @param {Play} play @param {number} start */
  #place(play, start) {
    const { event } = play;
    const lanes = this.#lanes.get(event) ?? [];
    const lane = lanes.find(({ plays }) => plays[plays.length - 1].end < start);
    play.start = start;
    if (lane) lane.plays.push(play);
    else lanes.push({ key: String(++this.#laneCount), event, plays: [play] });
    this.#lanes.set(event, lanes);
  }

  /** @param {Play} play @param {number} time @param {string} fate */
  #end(play, time, fate) {
    play.end = time;
    play.fate = fate;
    this.living.delete(play.id);
  }

  #prune() {
    const oldest = (this.#prunedAt = this.#now) - KEPT_MS;
    const ends = this.recording.lanes.flatMap(({ plays }) => plays.map(({ end }) => end));
    const ended = Float64Array.from(ends.filter(Number.isFinite));
    if (ended.length > MOST_ENDED) this.#wholeSince = ended.sort()[ended.length - MOST_ENDED];
    const since = Math.max(oldest, this.#wholeSince);
    for (const [event, lanes] of this.#lanes) {
      for (const lane of lanes) lane.plays = lane.plays.filter(({ end }) => end >= since);
      const used = lanes.filter(({ plays }) => plays.length > 0);
      if (used.length > 0) this.#lanes.set(event, used);
      else this.#lanes.delete(event);
    }
    for (const { spans, marks, explanations } of this.living.values())
      for (const items of [spans, marks, explanations]) dropBefore(items, oldest);
    dropBefore(this.#figures, oldest);
    this.#errors = this.#errors.filter(({ time }) => time >= oldest);
  }
}
