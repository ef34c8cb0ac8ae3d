// The project's global parameters, selectors, controls and mixes.

import { boundMenu, boundSlider, boundToggle, row, sliderRow } from "../widgets/bound.js";
import { Slot, button, element, nameTag, place } from "../widgets/dom.js";
import { shareOf } from "../widgets/ranges.js";
import { matcher, searchBox } from "../widgets/search.js";
import { whileVisible } from "../widgets/visibility.js";

/** @import { Control, Mix, Parameter, Range, Selector } from "../link/types.js" */
/** @import { Context } from "../main.js" */
/** @import { Scope } from "../widgets/bound.js" */
/** @import { Slider } from "../widgets/slider.js" */

/** Each row has a subscription, so the rest of a long section is left to the search. */
const MOST_ROWS = 50;
const viewState = { query: "", openMixes: new Set() };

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
  if (labels.length > 0) return row(name, boundMenu(scope, binding, labels));
  const slider = boundSlider(scope, { ...binding, range });
  markHeard(scope, slider, range, `/now/param/${name}`);
  return sliderRow(name, slider);
}

/** @param {Scope} scope @param {Selector} selector */
function selectorRow(scope, { name, labels, readOnly }) {
  const binding = { address: `/selector/${name}`, label: `Selector ${name}`, isReadOnly: readOnly };
  return row(name, boundMenu(scope, { ...binding, mayClear: true }, labels));
}

/** @param {Scope} scope @param {Control} control */
function controlRow(scope, { name, modulator, range }) {
  const address = `/control/${name}`;
  const reset = () => scope.live.send(`/clear${address}`);
  const slider = boundSlider(scope, { address, label: `Control ${name}`, range, reset });
  markHeard(scope, slider, range, `/modulator/${modulator}`);
  return sliderRow(name, slider);
}

/** @param {Scope} scope @param {Mix} mix */
function stageRows(scope, mix) {
  return mix.stages.map(({ name, range }) => {
    const binding = { address: `/mix/${mix.name}/stage/${name}`, label: `${mix.name} ${name}` };
    return sliderRow(name, boundSlider(scope, { ...binding, range }));
  });
}

/** @param {Scope} scope @param {Mix} mix */
function mixRow({ live, signal }, mix) {
  const { name } = mix;
  const stages = new Slot(element("div", "stages")).until(signal);
  const flip = () => {
    if (!viewState.openMixes.delete(name)) viewState.openMixes.add(name);
    show();
  };
  const opener = button("", flip, { class: "opener", "aria-label": `Stages of ${name}` });
  const show = () => {
    const isOpen = viewState.openMixes.has(name);
    opener.ariaExpanded = String(isOpen);
    stages.fill((signal) => (isOpen ? stageRows({ live, signal }, mix) : []));
  };
  const binding = { address: `/mix/${name}/active`, label: `Mix ${name} active` };
  const active = boundToggle({ live, signal }, binding, "Active", "active");
  opener.append(nameTag(name));
  show();
  return element("div", "mix", element("div", "inline", opener, active), stages.root);
}

/**
 * @template {{name: string}} Item
 * @param {Scope} scope @param {string} title @param {Item[]} items
 * @param {(scope: Scope, item: Item) => Node} makeRow
 */
function section(scope, title, items, makeRow) {
  const matches = matcher(viewState.query);
  const found = items.filter(({ name }) => matches(name));
  if (found.length === 0) return [];
  const rows = found.slice(0, MOST_ROWS).map((item) => makeRow(scope, item));
  const rest = found.length - rows.length;
  const more = rest > 0 && element("p", "faint", `${rest} more: search to find them`);
  return [element("section", {}, element("h2", {}, title), ...rows, more)];
}

/** @param {Context} context */
export function controlsPanel({ live, project, signal }) {
  const attributes = { class: "sections scrolls", role: "group", "aria-label": "Global values" };
  const sections = new Slot(element("div", attributes)).until(signal);
  const show = () =>
    sections.fill((signal) => {
      const scope = { live, signal };
      const all = [
        ...section(scope, "Parameters", project.parameters, parameterRow),
        ...section(scope, "Selectors", project.selectors, selectorRow),
        ...section(scope, "Controls", project.controls, controlRow),
        ...section(scope, "Mixes", project.mixes, mixRow),
      ];
      if (all.length > 0) return all;
      return [element("p", "empty", "No parameters, selectors, controls or mixes.")];
    });
  show();
  return [element("div", "bar", searchBox("Search controls", viewState, show)), sections.root];
}
