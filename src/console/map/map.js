// The map from above, with a list of all that is on it.

import { poll } from "../link/polling.js";
import { element, setText } from "../widgets/dom.js";
import { listenToGestures } from "./gestures.js";
import { paint } from "./painter.js";
import { Pen } from "../widgets/pen.js";
import { Sidebar } from "./sidebar.js";
import { makeToolbar } from "./toolbar.js";
import { viewOf } from "./view.js";

/** @import { Context } from "../main.js" */
/** @import { Scene } from "./scene.js" */

const LEAST_REST_MS = 30;
/** Most of a round is spent waiting for the engine's next block, so a short rest is enough. */
const REST_PER_WORK = 1;
const KEYS = "Map. Arrows move what is chosen in the list, or the view. Plus and minus zoom.";

/** @param {Scene} scene */
const noticeOf = ({ cut: { omitted, unrouted } }) =>
  [
    omitted && `Too many to show: ${omitted.toLocaleString()} left out.`,
    unrouted && `Virtual sounds drawn without their routes: ${unrouted.toLocaleString()}.`,
  ]
    .filter(Boolean)
    .join(" ");

/** @param {Context} context */
export function mapView(context) {
  const { signal } = context;
  const view = viewOf(context);
  const canvas = element("canvas", { role: "application", tabindex: 0, "aria-label": KEYS });
  const notice = element("p", "map-notice");
  const pen = new Pen(canvas);
  const toolbar = makeToolbar(view);
  const sidebar = new Sidebar(context, view, canvas);
  let isCurrent = false;
  let frame = 0;

  function draw() {
    frame = 0;
    if (signal.aborted || !canvas.clientWidth || !canvas.clientHeight) return;
    Object.assign(view.plan, { width: canvas.clientWidth, height: canvas.clientHeight });
    if (isCurrent) view.track();
    const { found } = view;
    if (view.isFitted) paint(pen, view, found);
    toolbar.show();
    sidebar.show(found);
    setText(notice, noticeOf(view.scene));
  }

  async function refresh() {
    isCurrent = await view.scene.refresh();
    view.redraw();
  }

  view.redraw = () => (frame ||= requestAnimationFrame(draw));
  // The fields are there at once, so that a rebuild can give one of them the focus again.
  toolbar.show();
  sidebar.show(view.found);
  listenToGestures(canvas, view);
  const sizes = new ResizeObserver(view.redraw);
  sizes.observe(canvas);
  signal.addEventListener("abort", () => sizes.disconnect());
  poll(refresh, LEAST_REST_MS, signal, REST_PER_WORK);
  const map = element("div", "map", element("div", "plan", canvas, notice), sidebar.root);
  return [element("div", "map-view", toolbar.root, map)];
}
