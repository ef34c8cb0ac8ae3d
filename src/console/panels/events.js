// The events, to search and to audition.

import { menu, row, sliderRow } from "../widgets/bound.js";
import { Slot, button, element, nameTag, setText } from "../widgets/dom.js";
import { List } from "../widgets/list.js";
import { byName, matcher, searchBox, tally } from "../widgets/search.js";
import { Slider } from "../widgets/slider.js";

/** @import { Parameter, SoundEvent } from "../link/types.js" */
/** @import { Context } from "../main.js" */

const viewState = { query: "", event: "" };

/** Shows the global value until the audition is given one of its own.
 * @param {Context} context @param {SoundEvent} event @param {Parameter} parameter */
function parameterRow({ live, audition, signal }, event, parameter) {
  const { name, labels, range } = parameter;
  const label = `${name} of the audition`;
  const own = () => audition.ownValue(event, name);
  if (labels.length > 0) {
    const choose = (/** @type {string} */ word) =>
      audition.setValue(event, parameter, word || null);
    const words = menu(label, labels, choose, "(inherited)");
    words.value = String(own() ?? "");
    return row(name, words);
  }
  let global = range.initial;
  const show = () => {
    slider.show(Number(own() ?? global));
    root.classList.toggle("inherited", own() === undefined);
  };
  const change = (/** @type {number | null} */ value) => {
    audition.setValue(event, parameter, value);
    show();
  };
  const slider = new Slider({ label, range, change, reset: () => change(null) });
  const root = sliderRow(name, slider);
  const follow = (/** @type {unknown[]} */ [value]) => {
    global = Number(value);
    show();
  };
  live.watch(`/param/${name}`, follow, signal);
  return root;
}

/** @param {Context} context */
function emitterRow({ audition, signal }) {
  const name = nameTag("");
  const forget = button("×", () => (audition.emitter = ""), { "aria-label": "Use no emitter" });
  const show = () => {
    setText(name, audition.emitter || "none: choose one on the map");
    name.classList.toggle("faint", !audition.emitter);
    forget.hidden = !audition.emitter;
  };
  audition.addEventListener("change", show, { signal });
  show();
  return row("emitter", element("div", "inline", name, forget));
}

/** @param {Context} context @param {SoundEvent} event */
function inspect(context, event) {
  const { live, audition, project } = context;
  const carried = project.parameters.filter(({ name }) => event.parameters.includes(name));
  const stopAll = () => live.send(`/stop/${event.name}`);
  return [
    element("div", "heading", nameTag(event.name), nameTag(`→ ${event.bus}`, "faint")),
    element(
      "div",
      "buttons",
      button("Play", () => audition.play(event), { class: "primary", "aria-label": "Play" }),
      button("Stop", () => audition.stop(event), { title: "Stop what you have played of it" }),
      button("Stop every play", stopAll, { title: "Stop the game's plays of it too" }),
    ),
    emitterRow(context),
    ...carried.map((parameter) => parameterRow(context, event, parameter)),
  ];
}

/** @param {Context} context */
export function eventsPanel(context) {
  const { audition, project, signal } = context;
  const events = [...project.events].sort((a, b) => byName(a.name, b.name));
  const inspector = new Slot(element("div", "inspector")).until(signal);
  const count = element("span", "count");
  /** @type {SoundEvent | undefined} */
  let chosen;

  /** @param {SoundEvent} event */
  function choose(event) {
    if (event !== chosen) inspector.fill((signal) => inspect({ ...context, signal }, event));
    chosen = event;
    viewState.event = event.name;
  }

  /** @type {List<SoundEvent>} */
  const list = new List({
    label: "Events to audition",
    cells: ["action", "name event", "loops", "name faint"],
    keyOf: ({ name }) => name,
    describe: ({ name, bus, endless }, row) => {
      row.title = name;
      return ["", name, endless ? "loop" : "", bus];
    },
    choose,
    activate: (event) => audition.play(event),
    signal,
  });

  function filter() {
    const matches = matcher(viewState.query);
    const found = events.filter(({ name, bus }) => matches(`${name} ${bus}`));
    list.show(found);
    setText(count, tally(found.length, events.length));
  }

  const search = searchBox("Search events", viewState, () => {
    list.root.scrollTop = 0;
    filter();
  });
  search.addEventListener("keydown", (key) => list.press(key));
  list.root.addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && chosen) audition.stop(chosen);
  });
  filter();
  if (events.length > 0) choose(events.find(({ name }) => name === viewState.event) ?? events[0]);
  list.mark(viewState.event);
  return [element("div", "bar", search, count), list.root, inspector.root];
}
