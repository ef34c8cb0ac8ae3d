// Building a part of the page again without disturbing whoever is using it.

/** @type {Set<number>} */
const pointersDown = new Set();
/** @type {(() => void)[]} */
let waiting = [];

/** @param {PointerEvent} event */
function lift(event) {
  pointersDown.delete(event.pointerId);
  if (pointersDown.size > 0) return;
  for (const resume of waiting) setTimeout(resume);
  waiting = [];
}

addEventListener("pointerdown", (event) => event.button || pointersDown.add(event.pointerId), true);
addEventListener("pointerup", lift, true);
addEventListener("pointercancel", lift, true);

/** Resolves once nothing is being dragged. @returns {Promise<void>} */
export const untilNoDrag = () =>
  new Promise((resolve) => (pointersDown.size > 0 ? waiting.push(resolve) : resolve()));

/** Finds an element by its label, which outlasts a rebuild.
 * @param {string | null | undefined} label */
const labelled = (label) =>
  label ? document.querySelector(`[aria-label="${CSS.escape(label)}"]`) : null;

/** Keeps the focus, and how far things are scrolled. @param {() => void} rebuild */
export function preservingFocus(rebuild) {
  const focused = document.activeElement?.getAttribute("aria-label");
  const scrolls = [...document.querySelectorAll(".scrolls")].map((node) => ({
    label: node.getAttribute("aria-label"),
    left: node.scrollLeft,
    top: node.scrollTop,
  }));
  rebuild();
  for (const { label, left, top } of scrolls) labelled(label)?.scrollTo(left, top);
  const again = labelled(focused);
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
}
