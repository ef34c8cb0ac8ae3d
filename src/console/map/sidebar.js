// The list of all that is on the map, with its search box, and the chosen marker's inspector.

import { element, setText } from "../widgets/dom.js";
import { List } from "../widgets/list.js";
import { searchBox, tally } from "../widgets/search.js";
import { inspect } from "./inspector.js";
import { titleOf } from "./scene.js";

/** @import { Context } from "../main.js" */
/** @import { Inspection } from "./inspector.js" */
/** @import { Marker } from "./listing.js" */
/** @import { View } from "./view.js" */

/** @param {Marker} marker */
function stateOf({ kind, open, isSounding }) {
  if (kind === "portal") return open === 0 ? "shut" : open === 1 ? "open" : "ajar";
  return kind === "play" && !isSounding ? "virtual" : kind;
}

export class Sidebar {
  #count = element("span", "count");
  #inspector = element("div", "inspector");
  /** @type {Inspection & {path: string} | undefined} */
  #inspection;
  /** @type {List<Marker>} */
  #list;
  #live;
  #view;

  /** @param {Context} context @param {View} view @param {HTMLElement} canvas */
  constructor({ live, signal }, view, canvas) {
    this.#live = live;
    this.#view = view;
    this.#list = new List({
      label: "Listeners, emitters, portals and plays",
      cells: ["sign", "name event", "faint"],
      keyOf: ({ path }) => path,
      describe: (marker, row) => {
        row.dataset.kind = marker.kind;
        row.title = marker.play ? `${marker.play.event} as ${marker.name}` : marker.name;
        return ["", titleOf(marker), stateOf(marker)];
      },
      choose: (marker) => view.reveal(marker),
      activate: (marker) => (marker.portal ? view.scene.swing(marker) : canvas.focus()),
      signal,
    });
    const bar = element("div", "bar", this.#searchBox(), this.#count);
    const finder = element("div", "finder", bar, this.#list.root);
    this.root = element("div", "markers", finder, this.#inspector);
  }

  /** @param {Marker[]} found by the search */
  show(found) {
    const { chosen, scene } = this.#view;
    const path = chosen?.path ?? "";
    this.#list.show(found);
    this.#list.mark(path);
    setText(this.#count, tally(found.length, scene.sorted.length));
    if (this.#inspection?.path !== path) {
      this.#inspection = { ...inspect(this.#live, this.#view), path };
      this.#inspector.replaceChildren(...this.#inspection.nodes);
    }
    this.#inspector.inert = !scene.isConnected;
    if (chosen) this.#inspection.show(chosen);
  }

  /** Enter goes to what has been found. In the list it would swing a door too. */
  #searchBox() {
    const view = this.#view;
    const search = searchBox("Search the map", view, () => {
      this.#list.root.scrollTop = 0;
      view.redraw();
    });
    search.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return this.#list.press(event);
      const { found, chosen } = view;
      const marker = chosen && found.includes(chosen) ? chosen : found[0];
      if (marker) view.reveal(marker);
    });
    return search;
  }
}
