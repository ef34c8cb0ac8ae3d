// Storeys, worked out from the heights at which the zones' boxes begin.

import { writeNumber } from "../widgets/ranges.js";

/** @import { Zone } from "../link/types.js" */
/** @import { Plan } from "./plan.js" */
/** A floor holds the heights from `low` up to `high`.
 * @typedef {{name: string, ground: number, low: number, high: number}} Floor */

/** A smaller rise is a step, not another floor. */
const HEADROOM_METERS = 2;

/** @type {Floor} */
export const ALL_FLOORS = { name: "", ground: 0, low: -Infinity, high: Infinity };

/** Returns the floors, lowest first. @param {Zone[]} zones @param {Plan} plan @returns {Floor[]} */
export function floorsOf(zones, { axes, meter }) {
  const bottoms = zones.flatMap(({ boxes }) => boxes.map(({ low }) => low[axes.up]));
  /** @type {number[]} */
  const grounds = [];
  for (const bottom of bottoms.sort((a, b) => a - b))
    if (bottom - (grounds.at(-1) ?? -Infinity) >= HEADROOM_METERS * meter) grounds.push(bottom);
  return grounds.map((ground, i) => ({
    name: `Floor at ${"xyz"[axes.up]} = ${writeNumber(ground, 5)}`,
    ground,
    low: i === 0 ? -Infinity : ground,
    high: grounds[i + 1] ?? Infinity,
  }));
}

/** Tells whether a span of heights is on the floor. A room that only touches the floor from
 * below is not. @param {Floor} floor @param {number} low @param {number} [high] */
export const isOn = (floor, low, high = low) =>
  low < floor.high && (high > floor.low || low === floor.low);
