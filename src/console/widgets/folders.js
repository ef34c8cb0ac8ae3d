// Arranges names that have slashes as the rows of a tree.

/**
 * @template Item
 * @typedef {object} TreeRow
 * @property {string} path the whole name; a folder's ends in a slash
 * @property {string} text what the path adds to the folder above
 * @property {number} depth
 * @property {number} count how many items are in it
 * @property {Item} [item] a folder has none
 * @property {boolean} [isOpen]
 */

/** Returns the longest folder that all the items share. @param {{name: string}[]} items */
function commonFolder(items) {
  const up = (/** @type {string} */ path) => path.slice(0, path.lastIndexOf("/") + 1);
  let folder = up(items[0].name);
  for (const { name } of items) while (!name.startsWith(folder)) folder = up(folder.slice(0, -1));
  return folder;
}

/** A folder with one thing in it shares that thing's row.
 * @template {{name: string}} Item
 * @param {Item[]} items @param {(folder: string) => boolean} isOpen
 * @returns {TreeRow<Item>[]} */
export function treeRows(items, isOpen, above = "", depth = 0) {
  /** @type {Map<string, Item[]>} */
  const branches = new Map();
  for (const item of items) {
    const key = item.name.slice(0, item.name.indexOf("/", above.length) + 1) || item.name;
    branches.get(key)?.push(item) ?? branches.set(key, [item]);
  }
  return [...branches.values()].flatMap((branch) => {
    const path = branch.length > 1 ? commonFolder(branch) : branch[0].name;
    const row = { path, text: path.slice(above.length), depth, count: branch.length };
    if (branch.length === 1) return [{ ...row, item: branch[0] }];
    const inside = isOpen(path) ? treeRows(branch, isOpen, path, depth + 1) : [];
    return [{ ...row, isOpen: inside.length > 0 }, ...inside];
  });
}
