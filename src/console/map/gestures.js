// Fingers, the mouse and keys on the map.

import { clamp } from "../widgets/dom.js";

/** @import { Point } from "../link/types.js" */
/** @import { Pixel, Plan } from "./plan.js" */
/** @import { Scene, Thing } from "./scene.js" */
/**
 * @typedef {object} Board
 * @property {Plan} plan
 * @property {Scene} scene
 * @property {() => Thing[]} reachable the things on the floor that is shown
 * @property {() => Thing | undefined} chosen
 * @property {(thing?: Thing) => void} choose
 * @property {() => void} redraw
 */
/** @typedef {{at: Pixel, from: Pixel, hasMoved: boolean, thing?: Thing, origin?: Point}} Grip */

const REACH_PIXELS = { mouse: 12, touch: 24 };
const TAP_PIXELS = 4;
export const ZOOM_STEP = 1.4;

/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Pixel} a @param {Pixel} b */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {MouseEvent} event @returns {Pixel} */
const pixelOf = ({ offsetX, offsetY }) => ({ x: offsetX, y: offsetY });

/** A portal counts as a little further than it is, so that what stands in it can be taken.
 * @param {Plan} plan @param {Thing} thing @param {Pixel} at */
function distanceTo(plan, { portal, points }, at) {
  if (!portal) return Math.min(...points.map((point) => distance(plan.pixelOf(point), at)));
  const { x, y, width, height } = plan.rectangleOf(portal.box);
  return 6 + distance({ x: clamp(at.x, x, x + width), y: clamp(at.y, y, y + height) }, at);
}

/** @param {Board} board @param {PointerEvent} event */
function thingAt({ plan, reachable }, event) {
  let least = event.pointerType === "touch" ? REACH_PIXELS.touch : REACH_PIXELS.mouse;
  let nearest;
  const at = pixelOf(event);
  for (const thing of reachable()) {
    const gap = distanceTo(plan, thing, at);
    if (gap < least) [least, nearest] = [gap, thing];
  }
  return nearest;
}

/** One finger on the ground pans, and two pinch.
 * @param {Plan} plan @param {Grip} grip @param {Pixel} to @param {Grip} [other] */
function moveGround(plan, grip, to, other) {
  if (other) plan.magnify(distance(to, other.at) / (distance(grip.at, other.at) || 1), other.at);
  else plan.pan(to.x - grip.at.x, to.y - grip.at.y);
}

/** @param {HTMLCanvasElement} canvas @param {Board} board */
function listenToPointers(canvas, board) {
  const { plan, scene } = board;
  /** @type {Map<number, Grip>} */
  const grips = new Map();

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    const [at, thing] = [pixelOf(event), thingAt(board, event)];
    const origin = thing?.portal ? undefined : thing?.points[0];
    grips.set(event.pointerId, { at, from: at, hasMoved: false, thing, origin });
    canvas.setPointerCapture(event.pointerId);
    if (thing && origin) scene.held.add(thing.path);
    if (thing) board.choose(thing);
  });

  canvas.addEventListener("pointermove", (event) => {
    const [grip, to] = [grips.get(event.pointerId), pixelOf(event)];
    if (!grip) canvas.style.cursor = thingAt(board, event) ? "pointer" : "grab";
    if (!grip || (!grip.hasMoved && distance(to, grip.from) < TAP_PIXELS)) return;
    const { thing, origin, from } = grip;
    const other = [...grips.values()].find((each) => each !== grip && !each.origin);
    if (thing && origin) scene.move(thing, plan.shifted(origin, to.x - from.x, to.y - from.y));
    else moveGround(plan, grip, to, other);
    Object.assign(grip, { at: to, hasMoved: true });
    board.redraw();
  });

  canvas.addEventListener("lostpointercapture", ({ pointerId }) => {
    const grip = grips.get(pointerId);
    grips.delete(pointerId);
    if (grip?.thing) scene.held.delete(grip.thing.path);
    if (!grip || grip.hasMoved) return;
    if (grip.thing?.portal) scene.swing(grip.thing);
    else if (!grip.thing && grips.size === 0) board.choose();
    board.redraw();
  });
}

/** Arrows move the chosen thing, or else the view. Returns whether the key means anything.
 * @param {Board} board @param {KeyboardEvent} event */
function press({ plan, scene, chosen, choose }, { key, shiftKey }) {
  const thing = chosen();
  const [x, y] = ARROWS[key] ?? [0, 0];
  const stride = plan.roundLength(shiftKey ? 1 : 10) * plan.zoom;
  if ((x || y) && thing && !thing.portal)
    scene.move(thing, plan.shifted(thing.points[0], x * stride, y * stride));
  else if (x || y) plan.pan(-3 * x * stride, -3 * y * stride);
  else if ("+=-".includes(key)) plan.magnify(key === "-" ? 1 / ZOOM_STEP : ZOOM_STEP);
  else if (key === "Enter" && thing?.portal) scene.swing(thing);
  else if (key === "Escape") choose();
  else return false;
  return true;
}

/** @param {HTMLCanvasElement} canvas @param {Board} board */
export function listenToGestures(canvas, board) {
  listenToPointers(canvas, board);
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    board.plan.magnify(ZOOM_STEP ** clamp(-event.deltaY / 150, -1, 1), pixelOf(event));
    board.redraw();
  });
  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !press(board, event)) return;
    event.preventDefault();
    board.redraw();
  });
}
