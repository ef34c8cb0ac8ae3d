// What is scrolled out of sight follows nothing, and so costs neither the page nor the daemon.

/** @type {Map<Element, (isVisible: boolean) => void>} */
const watched = new Map();
const observer = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) watched.get(target)?.(isIntersecting);
});

/** Calls `follow` each time that the node comes into sight, with a signal for when it leaves.
 * @param {Element} node @param {AbortSignal} signal @param {(signal: AbortSignal) => void} follow */
export function whileVisible(node, signal, follow) {
  let stay = new AbortController();
  watched.set(node, (isVisible) => {
    stay.abort();
    stay = new AbortController();
    if (isVisible) follow(stay.signal);
  });
  observer.observe(node);
  signal.addEventListener("abort", () => {
    observer.unobserve(node);
    watched.delete(node);
    stay.abort();
  });
}
