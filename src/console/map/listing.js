// Reads the daemon's answer to what is on the map. See /scene in foleyd-osc(7).

import { middleOf } from "./plan.js";

/** @import { Argument, Message } from "../link/osc.js" */
/** @import { Point, Portal } from "../link/types.js" */
/**
 * A play, or a copy or a scattered child of one.
 * @typedef {object} Sound
 * @property {string} origin what places it: play, emitter, line, scatter, outdoors or none
 * @property {boolean} isReal
 * @property {Point[]} route from its place to the listener, or its place alone, or nothing
 */
/**
 * @typedef {object} Marker
 * @property {"listener" | "emitter" | "portal" | "play"} kind
 * @property {string} name
 * @property {string} path its address, which is also its key
 * @property {Point[]} points where it is; an emitter may be in several places, and a play in none
 * @property {Point} [forward] of a listener or an emitter
 * @property {Point} [up] of a listener
 * @property {boolean} [isLine] whether a play joins an emitter's points into a path
 * @property {boolean} [isSounding] whether a play, or one on an emitter, is real
 * @property {Portal} [portal]
 * @property {number} [open] of a portal
 * @property {{event: string, emitter: string, sounds: Sound[]}} [play]
 */

export const QUERIES = ["/listener/*/{position,forward,up}", "/scene"];
export const REPLIES = /^\/(listener\/|placed$)/;

/** Takes a message's arguments one after another. */
class Reader {
  #at = 0;
  #args;

  /** @param {Argument[]} args */
  constructor(args) {
    this.#args = args;
  }

  get hasMore() {
    return this.#at < this.#args.length;
  }

  text = () => String(this.#args[this.#at++]);
  number = () => Number(this.#args[this.#at++]);
  point = () => [this.number(), this.number(), this.number()];
  points = () => Array.from({ length: this.number() }, this.point);
}

export class Listing {
  /** @type {Map<string, Marker>} */
  markers = new Map();
  /** How many things the daemon has left out, and how many routes. */
  cut = { omitted: 0, unrouted: 0 };
  /** @type {Map<number, Marker>} */
  #emitters = new Map();
  #portals;

  /** @param {Message[]} replies @param {Map<string, Portal>} portals */
  constructor(replies, portals) {
    this.#portals = portals;
    for (const { address, args } of replies) {
      const reader = new Reader(args);
      if (address !== "/placed") this.#readListener(address, reader);
      else while (reader.hasMore) this.#readItem(reader);
    }
  }

  /** Returns the marker, which is made if need be.
   * @param {Marker["kind"]} kind @param {string} name */
  #marker(kind, name) {
    const path = `/${kind}/${name}`;
    const marker = this.markers.get(path) ?? { kind, name, path, points: [] };
    this.markers.set(path, marker);
    return marker;
  }

  /** @param {string} address @param {Reader} reader */
  #readListener(address, reader) {
    const [, , name, property] = address.split("/");
    const listener = this.#marker("listener", name);
    if (property === "position") listener.points = [reader.point()];
    else if (property === "forward" || property === "up") listener[property] = reader.point();
  }

  /** @param {Reader} reader */
  #readItem(reader) {
    const kind = reader.text();
    if (kind === "emitter") this.#readEmitter(reader);
    else if (kind === "portal") this.#readPortal(reader);
    else if (kind === "sound") this.#readSound(reader);
    else if (kind === "cut") this.cut = { omitted: reader.number(), unrouted: reader.number() };
  }

  /** @param {Reader} reader */
  #readEmitter(reader) {
    const emitter = this.#marker("emitter", reader.text());
    this.#emitters.set(reader.number(), emitter);
    emitter.forward = reader.point();
    emitter.points = reader.points();
  }

  /** The daemon may know of a portal before the page does. @param {Reader} reader */
  #readPortal(reader) {
    const [portal, open] = [this.#portals.get(reader.text()), reader.number()];
    if (!portal) return;
    const points = [middleOf(portal.box)];
    Object.assign(this.#marker("portal", portal.name), { portal, open, points });
  }

  /** @param {Reader} reader */
  #readSound(reader) {
    const [marker, event] = [this.#marker("play", reader.text()), reader.text()];
    const emitter = this.#emitters.get(reader.number());
    const sound = { origin: reader.text(), isReal: reader.number() === 1, route: reader.points() };
    // A play outlasts its emitter, and then needs a mark of its own.
    if (!emitter && sound.origin === "emitter") sound.origin = "play";
    marker.play ??= { event, emitter: emitter?.name ?? "", sounds: [] };
    marker.play.sounds.push(sound);
    marker.points.push(...sound.route.slice(0, 1));
    marker.isSounding ||= sound.isReal;
    if (!emitter) return;
    emitter.isSounding ||= sound.isReal;
    emitter.isLine ||= sound.origin === "line";
  }
}
