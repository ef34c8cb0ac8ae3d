// Dragging, pinching and the wheel, along the axis of time.

/**
 * @typedef {object} TimelineControls
 * @property {(pixels: number) => void} drag to the right
 * @property {(factor: number, x: number) => void} zoom
 * @property {(x: number | null) => void} hover
 */

const SLOP_PIXELS = 6;
const WHEEL_PIXELS_TO_DOUBLE = 200;

/** Upright movements are left to scroll the lanes.
 * @param {HTMLElement} root @param {TimelineControls} controls */
export function listenToGestures(root, controls) {
  /** The x of each pointer that is down. @type {Map<number, number>} */
  const pointers = new Map();
  let isDragging = false;
  /** @param {MouseEvent} event */
  const xOf = (event) => event.clientX - root.getBoundingClientRect().left;

  root.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) pointers.clear();
    if (event.button === 0) pointers.set(event.pointerId, xOf(event));
    isDragging = pointers.size > 1;
  });
  root.addEventListener("pointermove", (event) => {
    const x = xOf(event);
    const before = event.buttons ? pointers.get(event.pointerId) : undefined;
    if (event.pointerType === "mouse") controls.hover(x);
    if (before === undefined || !(isDragging ||= Math.abs(x - before) > SLOP_PIXELS)) return;
    root.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, x);
    const [, other] = [...pointers].find(([id]) => id !== event.pointerId) ?? [];
    const gapAt = (/** @type {number} */ at) => Math.max(Math.abs(at - (other ?? 0)), SLOP_PIXELS);
    if (other === undefined) controls.drag(x - before);
    else controls.zoom(gapAt(x) / gapAt(before), other);
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"]))
    root.addEventListener(type, ({ pointerId }) => pointers.delete(pointerId));
  root.addEventListener("pointerleave", () => controls.hover(null));
  root.addEventListener("click", (event) => isDragging && event.stopPropagation(), true);

  /** @param {WheelEvent} event */
  function turnWheel(event) {
    const zooms = event.ctrlKey || event.metaKey || event.target instanceof HTMLCanvasElement;
    if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) controls.drag(-event.deltaX);
    else if (zooms) controls.zoom(2 ** (-event.deltaY / WHEEL_PIXELS_TO_DOUBLE), xOf(event));
    else return;
    event.preventDefault();
  }
  root.addEventListener("wheel", turnWheel, { passive: false });
}
