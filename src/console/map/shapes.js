// Where markers lie on the canvas. Drawing and picking share this, so that what is seen is picked.

import { distance, distanceToSegment, distanceToTurned, turnedOf } from "./geometry.js";
import { RADIANS_PER_DEGREE, headingOf } from "./heading.js";

/** @import { Portal } from "../link/types.js" */
/** @import { Pixel } from "./geometry.js" */
/** @import { Marker, Sound } from "./listing.js" */
/** @import { Plan } from "./plan.js" */

const LEAST_PORTAL_PIXELS = 8;
const HANDLE_PIXELS = 52;
/** These count as so many pixels further than they are, so that a marker on one can be picked. */
const YIELD_PIXELS = { portal: 6, line: 6, play: 3 };

/** @param {Plan} plan @param {Portal} portal */
export const doorOf = (plan, { box }) => turnedOf(plan.outlineOf(box), LEAST_PORTAL_PIXELS);

/** A sound that is at its emitter has no mark but the emitter's. @param {Sound} sound */
export const hasOwnMark = ({ origin, route }) => origin !== "emitter" && route.length > 0;

/** Returns the pixels at which a marker has its marks. @param {Plan} plan @param {Marker} marker */
export const marksOf = (plan, { play, points }) =>
  (play?.sounds.filter(hasOwnMark).map(({ route }) => route[0]) ?? points).map((point) =>
    plan.pixelOf(point),
  );

/** Returns the pixel that lies so far ahead of a listener or an emitter.
 * @param {Plan} plan @param {Marker} marker @param {number} pixels @returns {Pixel} */
export function aheadOf(plan, marker, pixels) {
  const { x, y } = plan.pixelOf(marker.points[0]);
  const angle = (headingOf(plan, marker) ?? 0) * RADIANS_PER_DEGREE;
  return { x: x + pixels * Math.sin(angle), y: y - pixels * Math.cos(angle) };
}

/** Returns the handle by which a marker is turned, if it can be.
 * @param {Plan} plan @param {Marker} [marker] */
export const handleOf = (plan, marker) => marker?.forward && aheadOf(plan, marker, HANDLE_PIXELS);

/** @param {Plan} plan @param {Marker} marker @param {Pixel} at */
export function distanceToMarker(plan, marker, at) {
  if (marker.portal) return YIELD_PIXELS.portal + distanceToTurned(doorOf(plan, marker.portal), at);
  const marks = marksOf(plan, marker);
  const gaps = marks.map((mark) => distance(mark, at) + (marker.play ? YIELD_PIXELS.play : 0));
  for (let i = 1; marker.isLine && i < marks.length; i++)
    gaps.push(YIELD_PIXELS.line + distanceToSegment(marks[i - 1], marks[i], at));
  return Math.min(...gaps);
}
