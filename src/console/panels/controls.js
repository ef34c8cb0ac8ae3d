// All that is global: headphones, parameters, selectors, controls, mixes, groups and banks.

import { boundMenu, boundSlider, boundToggle, row, sliderRow } from "../widgets/bound.js";
import { Slot, element, place } from "../widgets/dom.js";
import { shareOf } from "../widgets/ranges.js";
import { matcher, searchBox } from "../widgets/search.js";
import { whileVisible } from "../widgets/visibility.js";
import { bankRow } from "./banks.js";
import { groupRow } from "./groups.js";
import { mixRow } from "./mixes.js";

/** @import { Control, Parameter, Range, Selector } from "../link/types.js" */
/** @import { Context } from "../main.js" */
/** @import { Scope } from "../widgets/bound.js" */
/** @import { Slider } from "../widgets/slider.js" */

/** Each row has a subscription, so the rest of a long section is left to the search. */
const MOST_ROWS = 50;
/** A language is an ordinary selector, so it is known by its name. */
const LANGUAGE = /^(language|lang|locale)$/i;
const viewState = { query: "" };

/** Marks the value that is heard, where seeking or mixing has taken it from the one that was set.
 * @param {Scope} scope @param {Slider} slider @param {Range} range @param {string} address */
function markHeard({ live, signal }, slider, range, address) {
  const mark = slider.track.appendChild(element("div", "heard"));
  whileVisible(slider.root, signal, (signal) =>
    live.watch(address, ([value]) => place(mark, "heard", shareOf(range, +value)), signal),
  );
}

/** @param {Scope} scope @param {Parameter} parameter */
function parameterRow(scope, { name, labels, range, readOnly }) {
  const binding = { address: `/param/${name}`, label: `Parameter ${name}`, isReadOnly: readOnly };
  const initial = labels[range.initial];
  if (labels.length > 0) return row(name, boundMenu(scope, { ...binding, initial }, labels));
  const slider = boundSlider(scope, { ...binding, range });
  markHeard(scope, slider, range, `/now/param/${name}`);
  return sliderRow(name, slider);
}

/** @param {Scope} scope @param {Selector} selector */
function selectorRow(scope, { name, labels, label, readOnly }) {
  const binding = { address: `/selector/${name}`, label: `Selector ${name}`, isReadOnly: readOnly };
  return row(name, boundMenu(scope, { ...binding, initial: label ?? "", mayClear: true }, labels));
}

/** @param {Scope} scope @param {Control} control */
function controlRow(scope, { name, modulator, range }) {
  const address = `/control/${name}`;
  const reset = () => scope.live.send(`/clear${address}`);
  const slider = boundSlider(scope, { address, label: `Control ${name}`, range, reset });
  markHeard(scope, slider, range, `/modulator/${modulator}`);
  return sliderRow(name, slider);
}

/** @param {Context} context */
function headphonesRow(context) {
  const binding = { address: "/headphones", label: "Headphones" };
  return row("headphones", element("div", "inline", boundToggle(context, binding, "On", "active")));
}

/**
 * @template {{name: string}} Item
 * @param {Context} context @param {string} title @param {Item[]} items
 * @param {(context: Context, item: Item) => Node} makeRow
 */
function section(context, title, items, makeRow) {
  const matches = matcher(viewState.query);
  const found = items.filter(({ name }) => matches(`${name} ${title}`));
  if (found.length === 0) return [];
  const rows = found.slice(0, MOST_ROWS).map((item) => makeRow(context, item));
  const rest = found.length - rows.length;
  const more = rest > 0 && element("p", "faint", `${rest} more: search to find them`);
  return [element("section", {}, element("h2", {}, title), ...rows, more)];
}

/** @param {Context} context */
function allSections(context) {
  const { parameters, selectors, controls, mixes, groups, banks } = context.project;
  const languages = selectors.filter(({ name }) => LANGUAGE.test(name));
  const others = selectors.filter((selector) => !languages.includes(selector));
  const all = [
    ...section(context, "Listening", [{ name: "headphones" }, ...languages], (context, item) =>
      "labels" in item
        ? selectorRow(context, /** @type {Selector} */ (item))
        : headphonesRow(context),
    ),
    ...section(context, "Parameters", parameters, parameterRow),
    ...section(context, "Selectors", others, selectorRow),
    ...section(context, "Controls", controls, controlRow),
    ...section(context, "Mixes", mixes, mixRow),
    ...section(context, "Groups", groups, groupRow),
    ...section(context, "Banks", banks, bankRow),
  ];
  return all.length > 0 ? all : [element("p", "empty", "Nothing has that name.")];
}

/** @param {Context} context */
export function controlsPanel(context) {
  const attributes = { class: "sections scrolls", role: "group", "aria-label": "Global values" };
  const sections = new Slot(element("div", attributes)).until(context.signal);
  const show = () => sections.fill((signal) => allSections({ ...context, signal }));
  show();
  return [element("div", "bar", searchBox("Search controls", viewState, show)), sections.root];
}
