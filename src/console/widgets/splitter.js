// The edge by which a panel is widened.

import { clamp, element } from "./dom.js";
import { recallStored, store } from "./stored.js";

const WIDTH = { least: 200, most: 900, step: 20 };

/** The width is kept under the panel's id, and a double click goes back to the first.
 * @param {HTMLElement} panel @param {number} initial
 * @param {1 | -1} outwards the way along x in which the panel grows */
export function makeSplitter(panel, initial, outwards) {
  const root = element("div", {
    class: "splitter",
    role: "separator",
    tabindex: 0,
    "aria-label": `Width of ${panel.ariaLabel}`,
    "aria-orientation": "vertical",
    "aria-valuemin": WIDTH.least,
    "aria-valuemax": WIDTH.most,
  });
  /** @param {number} wanted */
  const resize = (wanted) => {
    const width = String(Math.round(clamp(wanted, WIDTH.least, WIDTH.most)));
    root.ariaValueNow = store(`width.${panel.id}`, width);
    panel.style.setProperty("--width", `${width}px`);
  };
  let widthAtZero = 0;
  root.addEventListener("pointerdown", ({ pointerId, clientX }) => {
    widthAtZero = panel.offsetWidth - outwards * clientX;
    root.setPointerCapture(pointerId);
  });
  root.addEventListener("pointermove", ({ pointerId, clientX }) => {
    if (root.hasPointerCapture(pointerId)) resize(widthAtZero + outwards * clientX);
  });
  root.addEventListener("dblclick", () => resize(initial));
  root.addEventListener("keydown", ({ key }) => {
    const way = Number(key === "ArrowRight") - Number(key === "ArrowLeft");
    if (way) resize(panel.offsetWidth + way * outwards * WIDTH.step);
  });
  resize(Number(recallStored(`width.${panel.id}`)) || initial);
  return root;
}
