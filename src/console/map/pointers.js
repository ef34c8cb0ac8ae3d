// Fingers and the mouse on the map. Nothing happens until a pointer moves or is lifted, since a
// second finger may yet make a pinch of it.

import { distance } from "./geometry.js";
import { RADIANS_PER_DEGREE, turnedTo } from "./heading.js";
import { distanceToMarker, handleOf } from "./shapes.js";

/** @import { Point } from "../link/types.js" */
/** @import { Pixel } from "./geometry.js" */
/** @import { Marker } from "./listing.js" */
/** @import { View } from "./view.js" */
/**
 * What a pointer has come down on.
 * @typedef {object} Target
 * @property {"ground" | "marker" | "handle"} drags what moves with it
 * @property {string} path of the marker, or ""
 * @property {Point} origin where the marker was
 */
/** @typedef {Target & {at: Pixel, from: Pixel, isTap: boolean}} Press */

const MOUSE_PIXELS = { reach: 12, tap: 4 };
const TOUCH_PIXELS = { reach: 24, tap: 10 };

/** @type {Target} */
const GROUND = { drags: "ground", path: "", origin: [] };

/** @param {MouseEvent} event @returns {Pixel} */
export const pixelOf = ({ offsetX, offsetY }) => ({ x: offsetX, y: offsetY });

/** @param {PointerEvent} event */
const limitsOf = ({ pointerType }) => (pointerType === "touch" ? TOUCH_PIXELS : MOUSE_PIXELS);

/** Of several markers in one place, the chosen one is picked.
 * @param {View} view @param {PointerEvent} event @returns {Target} */
function targetOf(view, event) {
  const { plan, scene, chosen } = view;
  const at = pixelOf(event);
  let least = limitsOf(event).reach;
  /** @type {Marker | undefined} */
  let nearest;
  for (const marker of chosen ? [chosen, ...scene.sorted] : scene.sorted) {
    const gap = distanceToMarker(plan, marker, at);
    if (gap < least && view.isInReach(marker)) [least, nearest] = [gap, marker];
  }
  const handle = scene.isConnected && handleOf(plan, chosen);
  if (chosen && handle && distance(handle, at) < least + MOUSE_PIXELS.tap)
    return { drags: "handle", path: chosen.path, origin: chosen.points[0] };
  if (!nearest) return GROUND;
  const drags = nearest.forward && scene.isConnected ? "marker" : "ground";
  return { drags, path: nearest.path, origin: nearest.points[0] };
}

class Pointers {
  /** @type {Map<number, Press>} */
  #presses = new Map();
  #view;

  /** @param {View} view */
  constructor(view) {
    this.#view = view;
  }

  /** A second finger makes a pinch, unless the first is already dragging a marker.
   * @param {PointerEvent} event */
  press(event) {
    const at = pixelOf(event);
    const isPinch = [...this.#presses.values()].some(
      ({ isTap, drags }) => isTap || drags === "ground",
    );
    const press = { ...targetOf(this.#view, event), at, from: at, isTap: true };
    this.#presses.set(event.pointerId, press);
    for (const each of this.#presses.values())
      if (isPinch && each.isTap) Object.assign(each, GROUND, { isTap: false });
    this.#hold();
  }

  /** @param {PointerEvent} event */
  move(event) {
    const [press, to] = [this.#presses.get(event.pointerId), pixelOf(event)];
    if (!press || (press.isTap && distance(to, press.from) < limitsOf(event).tap)) return;
    if (press.drags === "ground") this.#moveGround(press, to);
    else this.#moveMarker(press, to);
    Object.assign(press, { at: to, isTap: false });
    this.#view.redraw();
  }

  /** @param {PointerEvent} event */
  lift({ pointerId }) {
    const press = this.#presses.get(pointerId);
    if (!press?.isTap) return;
    const marker = this.#view.scene.markers.get(press.path);
    if (marker || this.#presses.size === 1) this.#view.choose(marker);
    if (marker?.portal) this.#view.scene.swing(marker);
  }

  /** This follows a lift, or comes alone if the browser takes the pointer away.
   * @param {PointerEvent} event */
  forget({ pointerId }) {
    this.#presses.delete(pointerId);
    this.#hold();
  }

  #hold() {
    const drags = [...this.#presses.values()].filter(({ drags }) => drags !== "ground");
    this.#view.scene.held = new Set(drags.map(({ path }) => path));
  }

  /** One finger on the ground pans, and two pinch. @param {Press} press @param {Pixel} to */
  #moveGround(press, to) {
    const other = [...this.#presses.values()].find(
      (each) => each !== press && each.drags === "ground",
    );
    if (!other) return this.#view.pan(to.x - press.at.x, to.y - press.at.y);
    const factor = distance(to, other.at) / (distance(press.at, other.at) || 1);
    this.#view.plan.magnify(factor, other.at);
  }

  /** @param {Press} press @param {Pixel} to */
  #moveMarker({ drags, path, origin, from, isTap }, to) {
    const { plan, scene } = this.#view;
    const marker = scene.markers.get(path);
    if (!marker) return;
    if (isTap) this.#view.choose(marker);
    if (drags === "marker") return this.#view.shift(marker, origin, to.x - from.x, to.y - from.y);
    const { x, y } = plan.pixelOf(origin);
    const heading = Math.round(Math.atan2(to.x - x, y - to.y) / RADIANS_PER_DEGREE);
    scene.turn(marker, turnedTo(plan, marker, heading));
  }
}

/** @param {HTMLCanvasElement} canvas @param {View} view */
export function listenToPointers(canvas, view) {
  const pointers = new Pointers(view);
  view.scene.held.clear();
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pointers.press(event);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (event.buttons === 0) canvas.style.cursor = targetOf(view, event).path ? "pointer" : "grab";
    pointers.move(event);
  });
  canvas.addEventListener("pointerup", (event) => pointers.lift(event));
  canvas.addEventListener("lostpointercapture", (event) => pointers.forget(event));
}
