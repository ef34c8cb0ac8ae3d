// What is on the map now. No notice tells of an emitter's removal, so all of it is polled.

import { ifPlaying, pairsOf } from "../link/osc.js";
import { byName } from "../widgets/search.js";
import { middleOf } from "./plan.js";

/** @import { Live } from "../link/live.js" */
/** @import { Argument } from "../link/osc.js" */
/** @import { Point, Portal } from "../link/types.js" */
/**
 * @typedef {object} Thing
 * @property {"listener" | "emitter" | "portal"} kind
 * @property {string} name
 * @property {string} path its address, which is also its key
 * @property {Point[]} points where it is; an emitter may be in several places
 * @property {Point} [forward] of a listener
 * @property {Portal} [portal]
 * @property {number} [open] of a portal
 */
/** @typedef {{event: string, emitter: string, isReal: boolean, points: Point[]}} Route */

const MOST_ROUTES = 32;
const KINDS = ["listener", "emitter", "portal"];
const QUERIES = ["/listener/*/{position,forward}", "/emitter/*/positions", "/portal/*/open"];

/** @param {Argument[]} numbers @returns {Point[]} */
const pointsOf = (numbers) =>
  Array.from({ length: numbers.length / 3 }, (_, i) => numbers.slice(3 * i, 3 * i + 3).map(Number));

/** @param {Record<string, Argument>} play @param {Argument[]} numbers @returns {Route} */
const routeOf = ({ event, emitter, state }, numbers) => ({
  event: String(event),
  emitter: String(emitter),
  isReal: state === "real",
  points: pointsOf(numbers),
});

export class Scene {
  /** @type {Map<string, Thing>} */
  things = new Map();
  /** In the order of a list. @type {Thing[]} */
  sorted = [];
  /** @type {Route[]} */
  routes = [];
  /** The emitters that have a real play. @type {Set<string>} */
  sounding = new Set();
  /** The paths of what is being dragged, which stays where the hand has it. @type {Set<string>} */
  held = new Set();
  /** What has been changed here since the last question, whose answer is then out of date.
   * @type {Set<string>} */
  #changed = new Set();
  /** @type {Record<string, Argument>[]} */
  #traced = [];
  #live;
  #portals;

  /** @param {Live} live @param {Portal[]} portals */
  constructor(live, portals) {
    this.#live = live;
    this.#portals = new Map(portals.map((portal) => [portal.name, portal]));
  }

  /** Finds which plays to draw the routes of: first this emitter's, last the virtual ones.
   * @param {string} emitter */
  async refreshPlays(emitter) {
    const replies = await this.#live.connection.ask(["/plays"], /^\/playing$/);
    const plays = (replies ?? []).map(pairsOf);
    const real = plays.filter(({ state }) => state === "real");
    const own = plays.filter((play) => emitter && play.emitter === emitter);
    const placed = real.filter((play) => play.emitter);
    this.sounding = new Set(placed.map((play) => String(play.emitter)));
    this.#traced = [...new Set([...own, ...placed, ...real, ...plays])].slice(0, MOST_ROUTES);
  }

  /** False if the daemon is away. */
  async refresh() {
    const plays = new Map(this.#traced.map((play) => [String(play.play), play]));
    const queries = [...QUERIES, ...[...plays.keys()].map((name) => ifPlaying(name, "route"))];
    this.#changed.clear();
    const replies = await this.#live.connection.ask(queries, /^\/(listener|emitter|portal|play)\//);
    if (!replies) return false;
    const kept = [...this.things].filter(
      ([path]) => this.held.has(path) || this.#changed.has(path),
    );
    this.things = new Map();
    this.routes = [];
    for (const { address, args } of replies) {
      const [, kind, name, property] = address.split("/");
      const play = kind === "play" && plays.get(name);
      if (!play) this.#note(kind, name, property, args);
      else if (args.length > 0) this.routes.push(routeOf(play, args));
    }
    for (const [path, thing] of kept) this.things.set(path, thing);
    this.#sort();
    return true;
  }

  /** Moves its first position, and any others with it. @param {Thing} thing @param {Point} to */
  move(thing, to) {
    const [from] = thing.points;
    thing.points = thing.points.map((point) => point.map((x, axis) => x - from[axis] + to[axis]));
    const property = thing.points.length > 1 ? "positions" : "position";
    this.#change(thing, property, ...thing.points.flat());
  }

  /** @param {Thing} portal @param {number} open */
  setOpen(portal, open) {
    portal.open = open;
    this.#change(portal, "open", open);
  }

  /** @param {Thing} portal */
  swing(portal) {
    this.setOpen(portal, (portal.open ?? 0) > 0.5 ? 0 : 1);
  }

  /** @param {Point} point */
  addEmitter(point) {
    let number = 1;
    while (this.things.has(`/emitter/probe${number}`)) number++;
    const name = `probe${number}`;
    /** @type {Thing} */
    const thing = { kind: "emitter", name, path: `/emitter/${name}`, points: [point] };
    this.move(thing, point);
    this.#sort();
    return thing;
  }

  /** @param {Thing} thing @param {string} property @param {number[]} values */
  #change(thing, property, ...values) {
    this.things.set(thing.path, thing);
    this.#changed.add(thing.path);
    this.#live.send(`${thing.path}/${property}`, ...values);
  }

  /** @param {string} kind @param {string} name @param {string} property @param {Argument[]} args */
  #note(kind, name, property, args) {
    const path = `/${kind}/${name}`;
    const portal = this.#portals.get(name);
    const known = this.things.get(path);
    if (kind === "portal" && portal) {
      const points = [middleOf(portal.box)];
      this.things.set(path, { kind, name, path, points, portal, open: +args[0] });
    } else if (property === "forward" && known) {
      known.forward = args.map(Number);
    } else if ((kind === "emitter" || kind === "listener") && args.length > 0) {
      this.things.set(path, { kind, name, path, points: pointsOf(args) });
    }
  }

  /** The old order is nearly always still right. */
  #sort() {
    const same = this.sorted.flatMap(({ path }) => this.things.get(path) ?? []);
    this.sorted =
      same.length === this.things.size
        ? same
        : [...this.things.values()].sort(
            (a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || byName(a.name, b.name),
          );
  }
}
