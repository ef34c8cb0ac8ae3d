// Which panels are on show. A small screen has one at a time, and a middling one has one sidebar.

import { makeSplitter } from "../widgets/splitter.js";
import { byId } from "./parts.js";

const SMALL = matchMedia("(width < 700px), (height < 500px)");
const MIDDLING = matchMedia("(width < 1100px)");

/** A sidebar starts open on a screen of its `leastScreen` width.
 * @type {{id: string, width: number, outwards: 1 | -1, leastScreen: number}[]} */
const SIDEBARS = [
  { id: "events", width: 270, outwards: 1, leastScreen: 700 },
  { id: "controls", width: 290, outwards: -1, leastScreen: 1300 },
];

export class Layout {
  /** The ids of the open sidebars, the latest last. They come back when there is room again.
   * @type {string[]} */
  #open = SIDEBARS.filter(({ leastScreen }) => innerWidth >= leastScreen).map(({ id }) => id);
  /** The id of the one panel that a small screen shows. */
  #only = "view";
  #change;

  /** @param {(id: string) => void} change is told of each panel that has come or gone */
  constructor(change) {
    this.#change = change;
    for (const { id, width, outwards } of SIDEBARS) {
      byId(id)[outwards > 0 ? "after" : "before"](makeSplitter(byId(id), width, outwards));
      byId(`${id}-toggle`).addEventListener("click", () =>
        byId(id).hidden ? this.show(id) : this.#hide(id),
      );
    }
    for (const query of [SMALL, MIDDLING]) query.addEventListener("change", () => this.#arrange());
    this.#arrange();
  }

  /** @param {string} id of a sidebar, or "view" */
  show(id) {
    if (SMALL.matches) this.#only = id;
    else if (id !== "view") this.#open = [...this.#shown().filter((open) => open !== id), id];
    this.#arrange();
  }

  /** @param {string} id */
  #hide(id) {
    if (SMALL.matches) this.#only = "view";
    else this.#open = this.#shown().filter((open) => open !== id);
    this.#arrange();
  }

  #shown() {
    return MIDDLING.matches ? this.#open.slice(-1) : this.#open;
  }

  #arrange() {
    const shown = SMALL.matches ? [this.#only] : ["view", ...this.#shown()];
    document.body.classList.toggle("small", SMALL.matches);
    for (const { id } of SIDEBARS) byId(`${id}-toggle`).ariaExpanded = String(shown.includes(id));
    for (const id of ["view", ...SIDEBARS.map(({ id }) => id)]) {
      if (byId(id).hidden !== shown.includes(id)) continue;
      byId(id).hidden = !shown.includes(id);
      this.#change(id);
    }
  }
}
