// How each kind of marker is drawn.

import { boundsOfTurned, squareAround } from "./geometry.js";
import { RADIANS_PER_DEGREE, headingOf } from "./heading.js";
import { aheadOf, doorOf, handleOf, hasOwnMark, marksOf } from "./shapes.js";

/** @import { Pixel, Rectangle, Turned } from "./geometry.js" */
/** @import { Marker, Sound } from "./listing.js" */
/** @import { Pen } from "../widgets/pen.js" */
/** @import { Plan } from "./plan.js" */

const RADII = { listener: 12, emitter: 9, play: 5, crowded: 2, ring: 14, handle: 6 };

/** @param {boolean | undefined} isReal */
export const colourOfSound = (isReal) => (isReal ? "green" : "faint");

/** Each method that draws a marker returns the rectangles that it has covered. */
export class Marks {
  #pen;
  #plan;

  /** @param {Pen} pen @param {Plan} plan */
  constructor(pen, plan) {
    this.#pen = pen;
    this.#plan = plan;
  }

  /** @param {Marker} marker @param {boolean} isCrowded @returns {Rectangle[]} */
  draw(marker, isCrowded) {
    if (marker.portal) return [this.#portal(doorOf(this.#plan, marker.portal), marker.open)];
    if (marker.play) return marker.play.sounds.filter(hasOwnMark).map((one) => this.#sound(one));
    if (marker.kind === "listener") return [this.#listener(marker)];
    return this.#emitter(marker, isCrowded);
  }

  /** Rings the chosen marker, and draws the handle that turns it.
   * @param {Marker} marker @param {boolean} hasHandle @returns {Rectangle[]} */
  highlight(marker, hasHandle) {
    const pixels = marker.points.map((point) => this.#plan.pixelOf(point));
    for (const pixel of pixels) this.#pen.circle(pixel, RADII.ring, "text").stroke();
    const rings = pixels.map((pixel) => squareAround(pixel, RADII.ring));
    const handle = hasHandle && handleOf(this.#plan, marker);
    if (!handle) return rings;
    const stem = [aheadOf(this.#plan, marker, RADII.ring), handle];
    this.#pen.path(stem, "text", 1.5).stroke();
    this.#pen.circle(handle, RADII.handle, "accent").fill();
    this.#pen.circle(handle, RADII.handle, "text").stroke();
    const middle = aheadOf(this.#plan, marker, 2 * RADII.ring);
    return [...rings, squareAround(middle, RADII.ring), squareAround(handle, RADII.handle)];
  }

  /** @param {Marker} marker @param {boolean} isCrowded */
  #emitter(marker, isCrowded) {
    const colour = colourOfSound(marker.isSounding);
    const pixels = marksOf(this.#plan, marker);
    if (marker.isLine) this.#pen.path(pixels, colour, 3).stroke();
    return pixels.map((pixel) => {
      if (isCrowded) return this.#speck(pixel, colour);
      this.#pen.circle(pixel, marker.isLine ? 3.5 : 5, colour).fill();
      if (marker.isSounding && !marker.isLine)
        this.#pen.circle(pixel, RADII.emitter, colour).stroke();
      return squareAround(pixel, RADII.emitter);
    });
  }

  /** @param {Pixel} pixel @param {string} colour */
  #speck(pixel, colour) {
    const square = squareAround(pixel, RADII.crowded);
    this.#pen.use(colour).fillRect(square.x, square.y, square.width, square.height);
    return square;
  }

  /** A play is a diamond, and a scattered child a hollow one. @param {Sound} sound */
  #sound({ origin, isReal, route }) {
    const { x, y } = this.#plan.pixelOf(route[0]);
    const size = RADII.play;
    const corners = [
      { x, y: y - size },
      { x: x + size, y },
      { x, y: y + size },
      { x: x - size, y },
    ];
    const diamond = this.#pen.polygon(corners, colourOfSound(isReal), 1.5);
    if (origin === "scatter") diamond.stroke();
    else diamond.fill();
    return squareAround({ x, y }, size);
  }

  /** @param {Marker} marker */
  #listener(marker) {
    const pixel = this.#plan.pixelOf(marker.points[0]);
    const angle = ((headingOf(this.#plan, marker) ?? 0) - 90) * RADIANS_PER_DEGREE;
    const nose = aheadOf(this.#plan, marker, 15);
    const context = this.#pen.use("accent");
    context.arc(pixel.x, pixel.y, 7, angle + 1, angle - 1);
    context.lineTo(nose.x, nose.y);
    context.fill();
    return squareAround(pixel, RADII.listener);
  }

  /** Draws a gap in the wall, and a leaf that covers as much of it as is shut.
   * @param {Turned} door @param {number} [open] */
  #portal(door, open = 1) {
    const { centre, angle, width, height } = door;
    const { context } = this.#pen;
    const [x, y] = [-width / 2, -height / 2];
    context.save();
    context.translate(centre.x, centre.y);
    context.rotate(angle);
    this.#pen.use("well").fillRect(x, y, width, height);
    this.#pen.use("amber").strokeRect(x, y, width, height);
    if (width >= height) context.fillRect(x, y, width * (1 - open), height);
    else context.fillRect(x, y, width, height * (1 - open));
    context.restore();
    // A long, slanting door fills little of its bounds, so its name goes by its middle.
    const bounds = boundsOfTurned(door);
    const radius = Math.min(width, height) / 2 + RADII.ring;
    return Math.min(bounds.width, bounds.height) > 2 * radius
      ? squareAround(centre, radius)
      : bounds;
  }
}
