// What is on the map now. No notice tells of an emitter's removal, so all of it is polled.

import { ifPlaying, pairsOf } from "../link/osc.js";
import { byName } from "../widgets/search.js";
import { middleOf } from "./plan.js";

/** @import { Live } from "../link/live.js" */
/** @import { Argument } from "../link/osc.js" */
/** @import { Point, Portal } from "../link/types.js" */
/**
 * @typedef {object} Marker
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
  /** @type {Map<string, Marker>} */
  markers = new Map();
  /** The markers, in the order in which they are listed. @type {Marker[]} */
  sorted = [];
  /** @type {Route[]} */
  routes = [];
  /** The emitters that have a real play. @type {Set<string>} */
  sounding = new Set();
  /** The paths of the markers being dragged, which polling must not move. @type {Set<string>} */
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

  /** Returns false if the daemon is unreachable. */
  async refresh() {
    const plays = new Map(this.#traced.map((play) => [String(play.play), play]));
    const queries = [...QUERIES, ...[...plays.keys()].map((name) => ifPlaying(name, "route"))];
    this.#changed.clear();
    const replies = await this.#live.connection.ask(queries, /^\/(listener|emitter|portal|play)\//);
    if (!replies) return false;
    const kept = [...this.markers].filter(
      ([path]) => this.held.has(path) || this.#changed.has(path),
    );
    this.markers = new Map();
    this.routes = [];
    for (const { address, args } of replies) {
      const [, kind, name, property] = address.split("/");
      const play = kind === "play" && plays.get(name);
      if (!play) this.#note(kind, name, property, args);
      else if (args.length > 0) this.routes.push(routeOf(play, args));
    }
    for (const [path, marker] of kept) this.markers.set(path, marker);
    this.#sort();
    return true;
  }

  /** Moves a marker's first position, and any others with it.
   * @param {Marker} marker @param {Point} to */
  move(marker, to) {
    const [from] = marker.points;
    marker.points = marker.points.map((point) => point.map((x, axis) => x - from[axis] + to[axis]));
    const property = marker.points.length > 1 ? "positions" : "position";
    this.#change(marker, property, ...marker.points.flat());
  }

  /** @param {Marker} portal @param {number} open */
  setOpen(portal, open) {
    portal.open = open;
    this.#change(portal, "open", open);
  }

  /** @param {Marker} portal */
  swing(portal) {
    this.setOpen(portal, (portal.open ?? 0) > 0.5 ? 0 : 1);
  }

  /** @param {Point} point */
  addEmitter(point) {
    let number = 1;
    while (this.markers.has(`/emitter/probe${number}`)) number++;
    const name = `probe${number}`;
    /** @type {Marker} */
    const marker = { kind: "emitter", name, path: `/emitter/${name}`, points: [point] };
    this.move(marker, point);
    this.#sort();
    return marker;
  }

  /** @param {Marker} marker @param {string} property @param {number[]} values */
  #change(marker, property, ...values) {
    this.markers.set(marker.path, marker);
    this.#changed.add(marker.path);
    this.#live.send(`${marker.path}/${property}`, ...values);
  }

  /** @param {string} kind @param {string} name @param {string} property @param {Argument[]} args */
  #note(kind, name, property, args) {
    const path = `/${kind}/${name}`;
    const portal = this.#portals.get(name);
    const known = this.markers.get(path);
    if (kind === "portal" && portal) {
      const points = [middleOf(portal.box)];
      this.markers.set(path, { kind, name, path, points, portal, open: +args[0] });
    } else if (property === "forward" && known) {
      known.forward = args.map(Number);
    } else if ((kind === "emitter" || kind === "listener") && args.length > 0) {
      this.markers.set(path, { kind, name, path, points: pointsOf(args) });
    }
  }

  /** The old order is nearly always still right. */
  #sort() {
    const same = this.sorted.flatMap(({ path }) => this.markers.get(path) ?? []);
    this.sorted =
      same.length === this.markers.size
        ? same
        : [...this.markers.values()].sort(
            (a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || byName(a.name, b.name),
          );
  }
}
