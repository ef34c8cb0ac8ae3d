// Building a part of the page again without disturbing whoever is using it.

/** The ids of the pointers that are down, and the boxes that are being typed in.
 * @type {Set<number | Element>} */
const holders = new Set();
/** @type {(() => void)[]} */
let waiting = [];

/** @param {number | Element} holder */
export const holdRebuilds = (holder) => holders.add(holder);

/** A box that has left the page holds nothing up, though it may never have lost the focus.
 * @param {number | Element} holder */
export function releaseRebuilds(holder) {
  for (const each of holders)
    if (each === holder || (each instanceof Element && !each.isConnected)) holders.delete(each);
  if (holders.size > 0) return;
  for (const resume of waiting) setTimeout(resume);
  waiting = [];
}

addEventListener("pointerdown", (event) => event.button || holdRebuilds(event.pointerId), true);
addEventListener("pointerup", (event) => releaseRebuilds(event.pointerId), true);
addEventListener("pointercancel", (event) => releaseRebuilds(event.pointerId), true);
// The list of a menu takes the pointer, so its release is never heard of.
addEventListener("pointermove", (event) => event.buttons || releaseRebuilds(event.pointerId), true);

export const isUserBusy = () => holders.size > 0;

/** Resolves once nothing is being dragged or typed. */
export async function untilIdle() {
  while (isUserBusy()) await new Promise((resolve) => waiting.push(() => resolve(null)));
}

/** An element is known by its label or its text, which outlast a rebuild. @param {Element} node */
const identityOf = (node) => `${node.tagName} ${node.ariaLabel ?? node.textContent}`;

/** Returns the function that gives the focus to this element, or to the one that replaces it. */
export function rememberFocus() {
  const focused = document.activeElement;
  const part = focused?.parentElement?.closest("[id]:not([role=option])");
  if (!focused || !part) return () => {};
  const identity = identityOf(focused);
  const box = focused instanceof HTMLInputElement && focused.type === "search" ? focused : null;
  const [start, end] = [box?.selectionStart ?? 0, box?.selectionEnd ?? 0];
  return () => {
    if (document.activeElement !== document.body) return;
    const candidates = part.querySelectorAll("button, input, select, [tabindex]");
    const again = [...candidates].find((node) => identityOf(node) === identity);
    if (again instanceof HTMLElement) again.focus({ preventScroll: true });
    if (box && again instanceof HTMLInputElement) again.setSelectionRange(start, end);
  };
}

/** Keeps the focus, and how far things are scrolled. @param {() => void} rebuild */
export function preservingFocus(rebuild) {
  const scrollers = () => [...document.querySelectorAll(".scrolls[aria-label]")];
  const restoreFocus = rememberFocus();
  const scrolls = new Map(
    scrollers().map((node) => [identityOf(node), { left: node.scrollLeft, top: node.scrollTop }]),
  );
  rebuild();
  for (const node of scrollers()) node.scrollTo(scrolls.get(identityOf(node)));
  restoreFocus();
}
