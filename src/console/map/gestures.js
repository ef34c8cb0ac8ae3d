// Keys and the wheel on the map, besides its pointers.

import { clamp } from "../widgets/dom.js";
import { listenToPointers, pixelOf } from "./pointers.js";

/** @import { View } from "./view.js" */

export const ZOOM_STEP = 1.4;

/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Arrows move the chosen listener or emitter, or else the view. Returns whether the key means
 * anything. @param {View} view @param {KeyboardEvent} event */
function press(view, { key, shiftKey }) {
  const { plan, scene, chosen } = view;
  const [x, y] = ARROWS[key] ?? [0, 0];
  const stride = plan.roundLength(shiftKey ? 1 : 10) * plan.zoom;
  if ((x || y) && chosen?.forward) view.shift(chosen, chosen.points[0], x * stride, y * stride);
  else if (x || y) view.pan(-3 * x * stride, -3 * y * stride);
  else if ("+=-".includes(key)) plan.magnify(key === "-" ? 1 / ZOOM_STEP : ZOOM_STEP);
  else if (key === "Enter" && chosen?.portal) scene.swing(chosen);
  else if (key === "Escape") view.choose();
  else return false;
  return true;
}

/** @param {HTMLCanvasElement} canvas @param {View} view */
export function listenToGestures(canvas, view) {
  listenToPointers(canvas, view);
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    view.plan.magnify(ZOOM_STEP ** clamp(-event.deltaY / 150, -1, 1), pixelOf(event));
    view.redraw();
  });
  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !press(view, event)) return;
    event.preventDefault();
    view.redraw();
  });
}
