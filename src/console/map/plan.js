// The game's space as seen from above, and the part of it that the canvas shows.

import { clamp } from "../widgets/dom.js";
import { cornersOf } from "./geometry.js";

/** @import { Box, Point, Project } from "../link/types.js" */
/** @import { Pixel } from "./geometry.js" */

/** Which coordinate runs right, forward (up the page) and towards the sky. */
const AXES = {
  unity: { right: 0, forward: 2, sign: 1, up: 1 },
  godot: { right: 0, forward: 2, sign: -1, up: 1 },
  unreal: { right: 1, forward: 0, sign: 1, up: 2 },
};
const LEAST_SPAN_METERS = 12;
const MARGIN = 1.2;

export class Plan {
  /** @type {Point} */
  centre = [0, 0, 0];
  /** The zoom is in pixels to one of the game's units. */
  zoom = 1;
  width = 1;
  height = 1;

  /** @param {Pick<Project, "axes" | "unitsPerMeter">} project */
  constructor({ axes, unitsPerMeter }) {
    this.axes = AXES[axes];
    this.meter = unitsPerMeter;
  }

  /** @param {Point} point @returns {Pixel} */
  pixelOf(point) {
    const { right, forward, sign } = this.axes;
    return {
      x: this.width / 2 + (point[right] - this.centre[right]) * this.zoom,
      y: this.height / 2 - (point[forward] - this.centre[forward]) * sign * this.zoom,
    };
  }

  /** @param {Pixel} pixel */
  shows({ x, y }) {
    return x >= 0 && y >= 0 && x <= this.width && y <= this.height;
  }

  /** Returns the corners of a shape, in order. @param {Box} box @returns {Pixel[]} */
  outlineOf({ low, high, outline }) {
    if (outline) return outline.map((point) => this.pixelOf(point));
    const [a, b] = [this.pixelOf(low), this.pixelOf(high)];
    const height = Math.abs(a.y - b.y);
    return cornersOf({ x: a.x, y: Math.min(a.y, b.y), width: b.x - a.x, height });
  }

  /** Returns the point so many pixels right and down, at the same height.
   * @param {Point} point @param {number} x @param {number} y */
  shifted(point, x, y) {
    const { right, forward, sign } = this.axes;
    const moved = [...point];
    moved[right] += x / this.zoom;
    moved[forward] -= (y * sign) / this.zoom;
    return moved;
  }

  /** Drags the ground. @param {number} x @param {number} y */
  pan(x, y) {
    this.centre = this.shifted(this.centre, -x, -y);
  }

  /** @param {number} factor @param {Pixel} [about] which stays where it is */
  magnify(factor, about = this.pixelOf(this.centre)) {
    const [x, y] = [about.x - this.width / 2, about.y - this.height / 2];
    this.pan(-x, -y);
    this.zoom = clamp(this.zoom * factor, 1e-4 / this.meter, 2000 / this.meter);
    this.pan(x, y);
  }

  /** @param {Point[]} points at least one */
  fit(points) {
    const [low, high] = [Math.min, Math.max].map((pick) =>
      points.reduce((found, point) => found.map((value, axis) => pick(value, point[axis]))),
    );
    /** @param {number} axis */
    const span = (axis) => Math.max(high[axis] - low[axis], LEAST_SPAN_METERS * this.meter);
    const { right, forward } = this.axes;
    this.centre = middleOf({ low, high });
    this.zoom = Math.min(this.width / span(right), this.height / span(forward)) / MARGIN;
  }

  /** Returns the least round length that takes up so many pixels. @param {number} pixels */
  roundLength(pixels) {
    const length = pixels / this.zoom;
    const decade = 10 ** Math.floor(Math.log10(length));
    return decade * ([1, 2, 5].find((digit) => digit * decade >= length) ?? 10);
  }
}

/** @param {Box} box */
export const middleOf = ({ low, high }) => low.map((value, axis) => (value + high[axis]) / 2);
