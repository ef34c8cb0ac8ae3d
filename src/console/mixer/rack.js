// The chosen bus's filters, effects and sends, in the order in which its sound meets them.

import { boundMenu, boundSlider, boundToggle, row, sliderRow } from "../widgets/bound.js";
import { element, nameTag } from "../widgets/dom.js";

/** @import { Bus, Effect, Range } from "../link/types.js" */
/** @import { Scope } from "../widgets/bound.js" */

/** @param {(Node | null | false)[]} heading @param {Node[]} rows */
const card = (heading, rows) =>
  element(
    "section",
    "card",
    element("div", "heading", ...heading),
    element("div", "settings", ...rows),
  );

/** @param {Bus} bus @param {string} path below the bus */
function bindingOf(bus, path) {
  const label = `${bus.name} ${path.replace("effect/", "").replaceAll("/", " ")}`;
  return { address: `/bus/${bus.name}/${path}`, label };
}

/** @param {Scope} scope @param {Bus} bus @param {string} path @param {Range} range */
function settingRow(scope, bus, path, range) {
  const slider = boundSlider(scope, { ...bindingOf(bus, path), range });
  return sliderRow(path.slice(path.lastIndexOf("/") + 1), slider);
}

/** @param {Scope} scope @param {Bus} bus @param {Effect} effect */
function effectCard(scope, bus, { name, type, sidechain, settings }) {
  const rows = settings.map((setting) => {
    const path = `effect/${name}/${setting.name}`;
    const { words, range } = setting;
    if (words.length === 0) return settingRow(scope, bus, path, range);
    const binding = { ...bindingOf(bus, path), initial: words[range.initial] };
    return row(setting.name, boundMenu(scope, binding, words));
  });
  const note = sidechain === null ? (type === name ? "" : type) : `keyed by ${sidechain}`;
  const bypass = boundToggle(scope, bindingOf(bus, `effect/${name}/bypass`), "Bypass", "bypass");
  return card([nameTag(name), nameTag(note, "faint"), bypass], rows);
}

/** @param {Scope} scope @param {Bus} bus */
export function makeRack(scope, bus) {
  const filters = [
    settingRow(scope, bus, "highpass", bus.highpass),
    settingRow(scope, bus, "lowpass", bus.lowpass),
  ];
  const sends = bus.sends.map((send) => settingRow(scope, bus, `send/${send.bus}`, send.range));
  return [
    card([nameTag(bus.name, "bus"), nameTag("filters", "faint")], filters),
    ...bus.effects.map((effect) => effectCard(scope, bus, effect)),
    ...(sends.length > 0 ? [card([nameTag("sends")], sends)] : []),
  ];
}
