// Shapes on the canvas, in pixels.

import { clamp } from "../widgets/dom.js";

/** @typedef {{x: number, y: number}} Pixel */
/** @typedef {{x: number, y: number, width: number, height: number}} Rectangle */
/** A rectangle that is turned clockwise about its centre, by an angle in radians.
 * @typedef {{centre: Pixel, angle: number, width: number, height: number}} Turned */

/** @param {Pixel} a @param {Pixel} b */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {Rectangle} rectangle @returns {Pixel[]} */
export const cornersOf = ({ x, y, width, height }) => [
  { x, y },
  { x: x + width, y },
  { x: x + width, y: y + height },
  { x, y: y + height },
];

/** @param {Pixel} centre @param {number} radius @returns {Rectangle} */
export const squareAround = ({ x, y }, radius) => ({
  x: x - radius,
  y: y - radius,
  width: 2 * radius,
  height: 2 * radius,
});

/** Returns a polygon's edges. @param {Pixel[]} corners */
const edgesOf = (corners) => corners.map((a, i) => [a, corners[(i + 1) % corners.length]]);

/** @param {Pixel[]} corners */
export const areaOf = (corners) =>
  Math.abs(edgesOf(corners).reduce((sum, [a, b]) => sum + a.x * b.y - b.x * a.y, 0)) / 2;

/** Tells whether a polygon, convex or not, holds a pixel.
 * @param {Pixel[]} corners @param {Pixel} pixel */
export function contains(corners, { x, y }) {
  const crossed = edgesOf(corners).filter(
    ([a, b]) => a.y > y !== b.y > y && x < a.x + ((y - a.y) / (b.y - a.y)) * (b.x - a.x),
  );
  return crossed.length % 2 === 1;
}

/** @param {Pixel} a @param {Pixel} b @param {Pixel} pixel */
export function distanceToSegment(a, b, pixel) {
  const [x, y] = [b.x - a.x, b.y - a.y];
  const share = clamp(((pixel.x - a.x) * x + (pixel.y - a.y) * y) / (x * x + y * y || 1), 0, 1);
  return distance({ x: a.x + share * x, y: a.y + share * y }, pixel);
}

/** @param {Pixel[]} corners of a rectangle, in order @param {number} leastSide @returns {Turned} */
export function turnedOf([a, b, c], leastSide) {
  const [width, height] = [distance(a, b), distance(b, c)];
  return {
    centre: { x: (a.x + c.x) / 2, y: (a.y + c.y) / 2 },
    // One side may have no length, so the longer gives the angle.
    angle: width >= height ? Math.atan2(b.y - a.y, b.x - a.x) : Math.atan2(b.x - c.x, c.y - b.y),
    width: Math.max(width, leastSide),
    height: Math.max(height, leastSide),
  };
}

/** @param {Turned} turned @param {Pixel} pixel */
export function distanceToTurned({ centre, angle, width, height }, pixel) {
  const [x, y] = [pixel.x - centre.x, pixel.y - centre.y];
  const along = Math.abs(x * Math.cos(angle) + y * Math.sin(angle));
  const across = Math.abs(y * Math.cos(angle) - x * Math.sin(angle));
  return Math.hypot(Math.max(along - width / 2, 0), Math.max(across - height / 2, 0));
}

/** @param {Turned} turned @returns {Rectangle} */
export function boundsOfTurned({ centre, angle, width, height }) {
  const [cos, sin] = [Math.abs(Math.cos(angle)), Math.abs(Math.sin(angle))];
  const [x, y] = [width * cos + height * sin, width * sin + height * cos];
  return { x: centre.x - x / 2, y: centre.y - y / 2, width: x, height: y };
}
