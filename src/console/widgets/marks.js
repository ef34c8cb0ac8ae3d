// The mark on a control whose value differs from the project's.

/** @type {Set<string>} */
let changed = new Set();

/** Has the node marked while this key is among the changed ones.
 * @template {HTMLElement} Node @param {Node} node @param {string} key */
export function markable(node, key) {
  node.dataset.mark = key;
  node.classList.toggle("changed", changed.has(key));
  return node;
}

/** @param {Set<string>} keys */
export function showMarks(keys) {
  changed = keys;
  for (const node of document.querySelectorAll("[data-mark]"))
    if (node instanceof HTMLElement) markable(node, node.dataset.mark ?? "");
}
