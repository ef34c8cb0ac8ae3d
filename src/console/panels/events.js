// The events in their folders, to search and to audition.

import { Slot, element, setText } from "../widgets/dom.js";
import { treeRows } from "../widgets/folders.js";
import { List } from "../widgets/list.js";
import { markable } from "../widgets/marks.js";
import { byName, matcher, plain, searchBox, tally } from "../widgets/search.js";
import { inspectEvent } from "./event.js";

/** @import { SoundEvent } from "../link/types.js" */
/** @import { Context } from "../main.js" */
/** @typedef {import("../widgets/folders.js").TreeRow<SoundEvent>} Row */

/** With more events than this, folders start shut. */
const FEW_EVENTS = 50;

/** `folders` has those that the user has opened or shut since the search last changed. */
const viewState = {
  query: "",
  event: "",
  folders: /** @type {Map<string, boolean>} */ (new Map()),
};

/** @param {Row} row @param {HTMLElement} node */
function describe({ path, text, depth, count, item, isOpen }, node) {
  node.title = path;
  node.dataset.folder = item ? "" : isOpen ? "open" : "shut";
  node.style.setProperty("--depth", String(depth));
  markable(node, `/event/${path}`);
  return ["", text, item?.endless ? "loop" : "", item?.bus ?? count.toLocaleString()];
}

/** The whole name counts most, then a part of the name, and then the bus.
 * @param {SoundEvent[]} found @returns {SoundEvent | undefined} */
function bestOf(found) {
  const wanted = plain(viewState.query.trim());
  const matches = matcher(wanted);
  const named = found.filter(({ name }) => matches(name));
  return named.find(({ name }) => plain(name) === wanted) ?? named[0] ?? found[0];
}

/** @param {Context} context */
export function eventsPanel(context) {
  const { audition, project, signal } = context;
  const events = [...project.events].sort((a, b) => byName(a.name, b.name));
  const attributes = { class: "inspector scrolls", role: "group", "aria-label": "Chosen event" };
  const inspector = new Slot(element("div", attributes)).until(signal);
  const count = element("span", "count");
  let found = events;
  /** @type {SoundEvent | undefined} */
  let chosen;

  /** @param {SoundEvent | undefined} event */
  function choose(event) {
    if (event !== chosen)
      inspector.fill((signal) => (event ? inspectEvent({ ...context, signal }, event) : []));
    chosen = event;
    viewState.event = event?.name ?? viewState.event;
  }

  /** @param {Row} row @param {boolean} isOpen */
  function setOpen({ path }, isOpen) {
    viewState.folders.set(path, isOpen);
    showRows();
  }

  /** @type {Row | undefined} */
  let current;
  /** @type {List<Row>} */
  const list = new List({
    label: "Events to audition",
    cells: ["action", "name event", "loops", "name faint"],
    keyOf: ({ path }) => path,
    describe,
    choose: (row) => {
      current = row;
      if (row.item) choose(row.item);
    },
    activate: (row) => (row.item ? audition.play(row.item) : setOpen(row, !row.isOpen)),
    isActivatedByOneClick: ({ item }) => !item,
    signal,
  });

  function showRows() {
    const startOpen = viewState.query.trim() !== "" || events.length <= FEW_EVENTS;
    list.show(treeRows(found, (path) => viewState.folders.get(path) ?? startOpen));
    setText(count, tally(found.length, events.length));
  }

  function filter() {
    const matches = matcher(viewState.query);
    found = events.filter(({ name, bus }) => matches(`${name} ${bus}`));
  }

  function showChosen() {
    current = undefined;
    showRows();
    list.mark(chosen?.name);
  }

  const search = searchBox("Search events", viewState, () => {
    filter();
    choose(viewState.query.trim() || !chosen ? bestOf(found) : chosen);
    viewState.folders.clear();
    for (const { index } of viewState.event.matchAll(/\//g))
      viewState.folders.set(viewState.event.slice(0, index + 1), true);
    showChosen();
    list.root.scrollTop = 0;
    list.reveal();
  });
  search.addEventListener("keydown", (key) => list.press(key));
  list.root.addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && chosen) audition.stop(chosen);
    if (current && !current.item && (key === "ArrowLeft" || key === "ArrowRight"))
      setOpen(current, key === "ArrowRight");
  });
  filter();
  choose(found.find(({ name }) => name === viewState.event) ?? bestOf(found));
  showChosen();
  return [element("div", "bar", search, count), list.root, inspector.root];
}
