// Which way a listener or an emitter faces, seen from above. A heading is in degrees from the
// project's forward axis towards its right, as a portal's turn is.

/** @import { Point } from "../link/types.js" */
/** @import { Marker } from "./listing.js" */
/** @import { Plan } from "./plan.js" */

export const RADIANS_PER_DEGREE = Math.PI / 180;

/** Takes away the noise of sines and of 32-bit floats. @param {number} value */
const tidy = (value) => Number(value.toFixed(6)) || 0;

/** Returns null for a vector that is upright or zero. @param {Plan} plan @param {Point} [vector] */
function headingOfVector({ axes: { right, forward, sign } }, vector = [0, 0, 0]) {
  if (Math.hypot(vector[right], vector[forward]) <= 1e-4 * Math.hypot(...vector)) return null;
  return Math.atan2(vector[right], vector[forward] * sign) / RADIANS_PER_DEGREE;
}

/** A listener who looks straight down, as a camera above a game does, is headed by its up.
 * @param {Plan} plan @param {Marker} marker */
export const headingOf = (plan, { forward, up }) =>
  headingOfVector(plan, forward) ?? headingOfVector(plan, up);

/** @param {Plan} plan @param {Point} vector @param {number} degrees */
function rotated({ axes: { right, forward, sign } }, vector, degrees) {
  const [sin, cos] = [Math.sin, Math.cos].map((ratio) => ratio(degrees * RADIANS_PER_DEGREE));
  return vector
    .with(right, tidy(vector[right] * cos + vector[forward] * sign * sin))
    .with(forward, tidy(vector[forward] * cos - vector[right] * sign * sin));
}

/** Returns the level vector of length 1 with that heading.
 * @param {Plan} plan @param {number} heading */
export const facing = (plan, heading) =>
  rotated(plan, [0, 0, 0].with(plan.axes.forward, plan.axes.sign), heading);

/** Returns a marker's vectors at a new heading, with the tilt that they have.
 * @param {Plan} plan @param {Marker} marker @param {number} heading */
export function turnedTo(plan, marker, heading) {
  const old = headingOf(plan, marker);
  if (old === null || !marker.forward) return { forward: facing(plan, heading) };
  const forward = rotated(plan, marker.forward, heading - old);
  return marker.up ? { forward, up: rotated(plan, marker.up, heading - old) } : { forward };
}
