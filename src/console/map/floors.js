// Storeys, worked out from the heights at which the zones begin, and the heights at which things
// stand in their rooms.

import { writeNumber } from "../widgets/ranges.js";
import { areaOf, contains } from "./geometry.js";

/** @import { Box, Point, Zone } from "../link/types.js" */
/** @import { Marker } from "./listing.js" */
/** @import { Plan } from "./plan.js" */
/** A floor holds the heights from `low` up to `high`.
 * @typedef {{name: string, ground: number, low: number, high: number}} Floor */

/** A smaller rise is a step, not another floor. */
const HEADROOM_METERS = 2;

/** @type {Floor} */
const ALL_FLOORS = { name: "", ground: 0, low: -Infinity, high: Infinity };

/** Tells whether a span of heights is on the floor. A room that only touches the floor from
 * below is not. @param {Floor} floor @param {number} low @param {number} [high] */
export const isOn = (floor, low, high = low) =>
  low < floor.high && (high > floor.low || low === floor.low);

/** Tells whether a marker is on the floor. A hatch between two floors is on both.
 * @param {Marker} marker @param {Floor} floor @param {Plan} plan */
export function isMarkerOn({ portal, points }, floor, { axes: { up }, meter }) {
  if (!portal) return points.some((point) => isOn(floor, point[up]));
  const { low, high } = portal.box;
  const reach = low[up] === high[up] ? meter / 100 : 0;
  return isOn(floor, low[up] - reach, high[up] + reach);
}

export class Floors {
  #boxes;
  #plan;

  /** @param {Zone[]} zones @param {Plan} plan */
  constructor(zones, plan) {
    const { axes, meter } = (this.#plan = plan);
    this.#boxes = zones.flatMap(({ boxes }) => boxes);
    /** @type {number[]} */
    const grounds = [];
    for (const bottom of this.#boxes.map(({ low }) => low[axes.up]).sort((a, b) => a - b))
      if (bottom - (grounds.at(-1) ?? -Infinity) >= HEADROOM_METERS * meter) grounds.push(bottom);
    /** The lowest is first. @type {Floor[]} */
    this.all = grounds.map((ground, i) => ({
      name: `Floor at ${"xyz"[axes.up]} = ${writeNumber(ground, 5)}`,
      ground,
      low: i === 0 ? -Infinity : ground,
      high: grounds[i + 1] ?? Infinity,
    }));
  }

  /** Returns the floor that holds a height. Null stands for all floors at once.
   * @param {number | null} height */
  at(height) {
    return this.all.find((floor) => height !== null && isOn(floor, height)) ?? ALL_FLOORS;
  }

  /** Returns the point at a height that puts it in the room in which the floor shows it: a metre
   * up, or half way in a low room. @param {Point} point @param {Floor} floor */
  place(point, floor) {
    const { axes, meter } = this.#plan;
    const [room] = this.#roomsAt(point, floor);
    if (!room) return point.with(axes.up, this.all.length > 0 ? floor.ground + meter : 0);
    const bottom = Math.max(room.low[axes.up], floor.low);
    const top = Math.min(room.high[axes.up], floor.high);
    return point.with(axes.up, Math.min(bottom + meter, (bottom + top) / 2));
  }

  /** Returns where a level move ends. What stood in a room or on the ground steps up or down into
   * the room that it comes to; what flies or is buried keeps its height.
   * @param {Point} from @param {Point} to */
  walk(from, to) {
    const { axes, meter } = this.#plan;
    const height = from[axes.up];
    const floor = this.at(height);
    const holds = (/** @type {Box} */ { low, high }) =>
      low[axes.up] <= height && height <= high[axes.up];
    const isOnGround = height >= floor.ground && height <= floor.ground + HEADROOM_METERS * meter;
    const rooms = this.#roomsAt(to, floor);
    if (rooms.length === 0 || rooms.some(holds)) return to;
    return isOnGround || this.#roomsAt(from, floor).some(holds) ? this.place(to, floor) : to;
  }

  /** Returns the shapes that the floor shows around a point, the smallest first.
   * @param {Point} point @param {Floor} floor */
  #roomsAt(point, floor) {
    const plan = this.#plan;
    const { up } = plan.axes;
    return this.#boxes
      .filter(({ low, high }) => isOn(floor, low[up], high[up]))
      .filter((box) => contains(plan.outlineOf(box), plan.pixelOf(point)))
      .sort((a, b) => areaOf(plan.outlineOf(a)) - areaOf(plan.outlineOf(b)));
  }
}
