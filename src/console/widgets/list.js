// A list of any length. Only the rows in sight exist, and they are used over and over.

import { clamp, element, setText } from "./dom.js";

const SPARE_ROWS = 4;
let listCount = 0;

/** @template Item */
export class List {
  /** @type {Item[]} */
  #items = [];
  /** The chosen item's key, which outlasts changes to the items. @type {unknown} */
  #chosen;
  #index = -1;
  #rows = element("div", "rows");
  #id = `list-${++listCount}`;
  #options;

  /**
   * @param {object} options
   * @param {string} options.label
   * @param {string[]} options.cells the class of each
   * @param {(item: Item) => unknown} options.keyOf
   * @param {(item: Item, row: HTMLElement) => string[]} options.describe the cells' texts
   * @param {(item: Item) => void} options.choose
   * @param {(item: Item) => void} [options.activate] on Enter, or a press on an `action` cell
   * @param {(item: Item) => boolean} [options.isActivatedByOneClick] anywhere on its row
   * @param {AbortSignal} options.signal
   */
  constructor(options) {
    this.#options = options;
    const attributes = { role: "listbox", tabindex: 0, "aria-label": options.label };
    this.root = element("div", { class: "list scrolls", ...attributes }, this.#rows);
    this.root.addEventListener("scroll", () => this.draw());
    this.root.addEventListener("keydown", (event) => this.press(event));
    this.root.addEventListener("click", (event) => this.#click(event));
    const sizes = new ResizeObserver(() => this.draw());
    sizes.observe(this.root);
    options.signal.addEventListener("abort", () => sizes.disconnect());
  }

  /** @param {Item[]} items */
  show(items) {
    this.#items = items;
    this.#rows.style.setProperty("--count", String(items.length));
    this.mark(this.#chosen);
  }

  /** Shows an item as chosen, and tells nobody. @param {unknown} key */
  mark(key) {
    this.#chosen = key;
    this.#index = this.#items.findIndex((item) => this.#options.keyOf(item) === key);
    this.draw();
  }

  /** Scrolls as little as brings the chosen item into sight. */
  reveal() {
    const top = Math.max(this.#index, 0) * this.rowHeight;
    const lowest = top + this.rowHeight - this.root.clientHeight;
    this.root.scrollTop = clamp(this.root.scrollTop, lowest, top);
  }

  /** Handles a key. A search box passes its keys on to this too. @param {KeyboardEvent} event */
  press(event) {
    const page = Math.floor(this.root.clientHeight / this.rowHeight);
    const moves = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, Enter: 0 };
    const ends = event.target === this.root && { Home: -Infinity, End: Infinity, " ": 0 };
    const move = new Map(Object.entries({ ...moves, ...ends })).get(event.key);
    if (move === undefined || this.#items.length === 0) return;
    event.preventDefault();
    if (move === 0 && event.repeat) return;
    this.#choose(clamp(this.#index + move, 0, this.#items.length - 1), move === 0);
    this.reveal();
  }

  draw() {
    if (!this.root.isConnected) return;
    const height = this.rowHeight;
    const first = Math.max(Math.floor(this.root.scrollTop / height) - SPARE_ROWS, 0);
    const room = Math.ceil(this.root.clientHeight / height) + 2 * SPARE_ROWS;
    const count = clamp(this.#items.length - first, 0, room);
    while (this.#rows.childElementCount > count) this.#rows.lastChild?.remove();
    while (this.#rows.childElementCount < count) this.#rows.append(this.#makeRow());
    this.#rows.style.setProperty("--first", String(Math.min(first, this.#items.length)));
    for (const [offset, row] of this.#rows.querySelectorAll("div").entries())
      this.#fill(row, first + offset);
    this.root.setAttribute(
      "aria-activedescendant",
      this.#index < 0 ? "" : `${this.#id}-${this.#index}`,
    );
  }

  get rowHeight() {
    return parseFloat(getComputedStyle(this.root).getPropertyValue("--row"));
  }

  #makeRow() {
    const cells = this.#options.cells.map((kind) => element("span", kind));
    return element("div", { role: "option" }, ...cells);
  }

  /** @param {HTMLElement} row @param {number} index */
  #fill(row, index) {
    const texts = this.#options.describe(this.#items[index], row);
    texts.forEach((text, cell) => setText(row.children[cell], text));
    row.id = `${this.#id}-${index}`;
    row.ariaPosInSet = String(index + 1);
    row.ariaSetSize = String(this.#items.length);
    row.ariaSelected = String(index === this.#index);
  }

  /** @param {MouseEvent} event */
  #click({ target, detail }) {
    if (!(target instanceof Element)) return;
    const index = Number(target.closest("[role=option]")?.ariaPosInSet) - 1;
    if (!(index in this.#items)) return;
    const needsOne = this.#options.isActivatedByOneClick?.(this.#items[index]);
    this.#choose(index, needsOne ? detail < 2 : detail === 2 || target.matches(".action"));
  }

  /** @param {number} index @param {boolean} activates */
  #choose(index, activates) {
    const item = this.#items[index];
    const key = this.#options.keyOf(item);
    this.mark(key);
    this.#options.choose(item);
    if (activates) this.#options.activate?.(item);
  }
}
