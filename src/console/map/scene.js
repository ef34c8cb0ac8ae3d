// What is on the map now, and the changes that a user makes to it. No notice tells of an emitter's
// removal, so all of it is polled.

import { byName } from "../widgets/search.js";
import { Listing, QUERIES, REPLIES } from "./listing.js";

/** @import { Live } from "../link/live.js" */
/** @import { Point, Portal } from "../link/types.js" */
/** @import { Marker } from "./listing.js" */

const KINDS = ["listener", "emitter", "portal", "play"];

/** Returns what the map calls a marker. A play's own name is seldom more than a number.
 * @param {Marker} marker */
export const titleOf = ({ name, play }) => play?.event ?? name;

/** @param {Marker} a @param {Marker} b */
const inListOrder = (a, b) =>
  KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) ||
  byName(titleOf(a), titleOf(b)) ||
  byName(a.name, b.name);

/** Nothing can be changed while the daemon is unreachable, since it would only seem to be. */
export class Scene {
  /** @type {Map<string, Marker>} */
  markers = new Map();
  /** The markers, in the order in which they are listed. @type {Marker[]} */
  sorted = [];
  cut = { omitted: 0, unrouted: 0 };
  /** The paths of the markers being dragged, which polling must not move. @type {Set<string>} */
  held = new Set();
  /** What has been changed here since the last question, whose answer is then out of date.
   * @type {Set<string>} */
  #changed = new Set();
  /** @type {Map<string, Portal>} */
  #portals = new Map();
  #live;

  /** @param {Live} live */
  constructor(live) {
    this.#live = live;
  }

  get isConnected() {
    return this.#live.connection.isOpen;
  }

  /** Takes the portals of a new version of the project. @param {Portal[]} portals */
  setPortals(portals) {
    this.#portals = new Map(portals.map((portal) => [portal.name, portal]));
    for (const marker of this.sorted.filter(({ kind }) => kind === "portal")) {
      marker.portal = this.#portals.get(marker.name);
      if (!marker.portal) this.markers.delete(marker.path);
    }
    this.#sort();
  }

  /** Returns false if the daemon is unreachable. */
  async refresh() {
    this.#changed.clear();
    const replies = await this.#live.connection.ask(QUERIES, REPLIES);
    if (!replies) return false;
    const { markers, cut } = new Listing(replies, this.#portals);
    for (const path of [...this.held, ...this.#changed]) {
      const [own, listed] = [this.markers.get(path), markers.get(path)];
      if (own) markers.set(path, { ...own, isSounding: listed?.isSounding });
    }
    this.markers = markers;
    this.cut = cut;
    this.#sort();
    return true;
  }

  /** Moves a marker's first position, and any others with it.
   * @param {Marker} marker @param {Point} to */
  move(marker, to) {
    const [from] = marker.points;
    const points = marker.points.map((point) => point.map((x, axis) => x - from[axis] + to[axis]));
    this.#change(marker, { points }, { [points.length > 1 ? "positions" : "position"]: points });
  }

  /** @param {Marker} marker @param {{forward: Point, up?: Point}} vectors */
  turn(marker, vectors) {
    this.#change(marker, vectors, vectors);
  }

  /** @param {Marker} portal @param {number} open */
  setOpen(portal, open) {
    this.#change(portal, { open }, { open: [open] });
  }

  /** @param {Marker} portal */
  swing(portal) {
    this.setOpen(portal, (portal.open ?? 0) > 0.5 ? 0 : 1);
  }

  /** Returns the new marker, if one could be added. @param {Point} point @param {Point} forward */
  addEmitter(point, forward) {
    let number = 1;
    while (this.markers.has(`/emitter/probe${number}`)) number++;
    const [name, path] = [`probe${number}`, `/emitter/probe${number}`];
    this.move({ kind: "emitter", name, path, points: [point], forward }, point);
    this.#sort();
    return this.markers.get(path);
  }

  /** @param {Marker} marker @param {Partial<Marker>} members to show at once
   * @param {Record<string, (number | Point)[]>} values to send, by their addresses' last words */
  #change(marker, members, values) {
    if (!this.isConnected) return;
    this.markers.set(marker.path, Object.assign(marker, members));
    this.#changed.add(marker.path);
    for (const [word, numbers] of Object.entries(values))
      this.#live.send(`${marker.path}/${word}`, ...numbers.flat());
  }

  /** The old order is nearly always still right, or nearly right and so quick to sort. */
  #sort() {
    const same = this.sorted.flatMap(({ path }) => this.markers.get(path) ?? []);
    this.sorted =
      same.length === this.markers.size
        ? same
        : [...new Set([...same, ...this.markers.values()])].sort(inListOrder);
  }
}
