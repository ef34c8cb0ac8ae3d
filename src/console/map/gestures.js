// Fingers, the mouse and keys on the map.

import { clamp } from "../widgets/dom.js";

/** @import { Point } from "../link/types.js" */
/** @import { Pixel, Plan } from "./plan.js" */
/** @import { Scene, Marker } from "./scene.js" */
/**
 * @typedef {object} MapControls
 * @property {Plan} plan
 * @property {Scene} scene
 * @property {() => Marker[]} reachable the markers on the floor that is shown
 * @property {() => Marker | undefined} chosen
 * @property {(marker?: Marker) => void} choose
 * @property {() => void} redraw
 */
/** @typedef {{at: Pixel, from: Pixel, hasMoved: boolean, marker?: Marker, origin?: Point}} Drag */

const REACH_PIXELS = { mouse: 12, touch: 24 };
const TAP_PIXELS = 4;
export const ZOOM_STEP = 1.4;

/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Pixel} a @param {Pixel} b */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {MouseEvent} event @returns {Pixel} */
const pixelOf = ({ offsetX, offsetY }) => ({ x: offsetX, y: offsetY });

/** A portal counts as a little further than it is, so that a marker in it can be picked.
 * @param {Plan} plan @param {Marker} marker @param {Pixel} at */
function distanceTo(plan, { portal, points }, at) {
  if (!portal) return Math.min(...points.map((point) => distance(plan.pixelOf(point), at)));
  const { x, y, width, height } = plan.rectangleOf(portal.box);
  return 6 + distance({ x: clamp(at.x, x, x + width), y: clamp(at.y, y, y + height) }, at);
}

/** @param {MapControls} controls @param {PointerEvent} event */
function markerAt({ plan, reachable }, event) {
  let least = event.pointerType === "touch" ? REACH_PIXELS.touch : REACH_PIXELS.mouse;
  let nearest;
  const at = pixelOf(event);
  for (const marker of reachable()) {
    const gap = distanceTo(plan, marker, at);
    if (gap < least) [least, nearest] = [gap, marker];
  }
  return nearest;
}

/** One finger on the ground pans, and two pinch.
 * @param {Plan} plan @param {Drag} drag @param {Pixel} to @param {Drag} [other] */
function moveGround(plan, drag, to, other) {
  if (other) plan.magnify(distance(to, other.at) / (distance(drag.at, other.at) || 1), other.at);
  else plan.pan(to.x - drag.at.x, to.y - drag.at.y);
}

/** @param {HTMLCanvasElement} canvas @param {MapControls} controls */
function listenToPointers(canvas, controls) {
  const { plan, scene } = controls;
  /** @type {Map<number, Drag>} */
  const drags = new Map();

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    const [at, marker] = [pixelOf(event), markerAt(controls, event)];
    const origin = marker?.portal ? undefined : marker?.points[0];
    drags.set(event.pointerId, { at, from: at, hasMoved: false, marker, origin });
    canvas.setPointerCapture(event.pointerId);
    if (marker && origin) scene.held.add(marker.path);
    if (marker) controls.choose(marker);
  });

  canvas.addEventListener("pointermove", (event) => {
    const [drag, to] = [drags.get(event.pointerId), pixelOf(event)];
    if (!drag) canvas.style.cursor = markerAt(controls, event) ? "pointer" : "grab";
    if (!drag || (!drag.hasMoved && distance(to, drag.from) < TAP_PIXELS)) return;
    const { marker, origin, from } = drag;
    const other = [...drags.values()].find((each) => each !== drag && !each.origin);
    if (marker && origin) scene.move(marker, plan.shifted(origin, to.x - from.x, to.y - from.y));
    else moveGround(plan, drag, to, other);
    Object.assign(drag, { at: to, hasMoved: true });
    controls.redraw();
  });

  canvas.addEventListener("lostpointercapture", ({ pointerId }) => {
    const drag = drags.get(pointerId);
    drags.delete(pointerId);
    if (drag?.marker) scene.held.delete(drag.marker.path);
    if (!drag || drag.hasMoved) return;
    if (drag.marker?.portal) scene.swing(drag.marker);
    else if (!drag.marker && drags.size === 0) controls.choose();
    controls.redraw();
  });
}

/** Arrows move the chosen marker, or else the view. Returns whether the key means anything.
 * @param {MapControls} controls @param {KeyboardEvent} event */
function press({ plan, scene, chosen, choose }, { key, shiftKey }) {
  const marker = chosen();
  const [x, y] = ARROWS[key] ?? [0, 0];
  const stride = plan.roundLength(shiftKey ? 1 : 10) * plan.zoom;
  if ((x || y) && marker && !marker.portal)
    scene.move(marker, plan.shifted(marker.points[0], x * stride, y * stride));
  else if (x || y) plan.pan(-3 * x * stride, -3 * y * stride);
  else if ("+=-".includes(key)) plan.magnify(key === "-" ? 1 / ZOOM_STEP : ZOOM_STEP);
  else if (key === "Enter" && marker?.portal) scene.swing(marker);
  else if (key === "Escape") choose();
  else return false;
  return true;
}

/** @param {HTMLCanvasElement} canvas @param {MapControls} controls */
export function listenToGestures(canvas, controls) {
  listenToPointers(canvas, controls);
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    controls.plan.magnify(ZOOM_STEP ** clamp(-event.deltaY / 150, -1, 1), pixelOf(event));
    controls.redraw();
  });
  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !press(controls, event)) return;
    event.preventDefault();
    controls.redraw();
  });
}
