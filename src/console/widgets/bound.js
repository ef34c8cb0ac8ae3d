// Widgets that follow and set the value at an address.

import { button, element, nameTag } from "./dom.js";
import { markable } from "./marks.js";
import { Slider } from "./slider.js";

/** @import { Live } from "../link/live.js" */
/** @import { Argument } from "../link/osc.js" */
/** @import { Range } from "../link/types.js" */
/** A part of the page, which watches values until its signal is aborted.
 * @typedef {{live: Live, signal: AbortSignal}} Scope */
/** @typedef {{address: string, label: string, isReadOnly?: boolean}} Binding */

/** @param {string} text @param {Node[]} widgets */
export const row = (text, ...widgets) => element("div", "row", nameTag(text, "path"), ...widgets);

/** @param {string} text @param {Slider} slider */
export const sliderRow = (text, slider) => row(text, slider.root, slider.field.input);

/** @param {Scope} scope @param {Binding & {range: Range, reset?: () => void}} binding */
export function boundSlider({ live, signal }, binding) {
  const slider = new Slider({ ...binding, change: (value) => live.set(binding.address, value) });
  markable(slider.field.input, binding.address);
  slider.show(live.recall(binding.address, binding.range.initial));
  live.watch(binding.address, ([value]) => slider.show(Number(value)), signal);
  return slider;
}

/** @param {Live} live @param {Binding} binding @param {string} text @param {string} [kind] */
export function toggle(live, { address, label }, text, kind = "") {
  const flip = () => live.set(address, root.ariaPressed === "true" ? 0 : 1);
  const attributes = { class: kind, title: label, "aria-label": label, "aria-pressed": "false" };
  const root = markable(button(text, flip, attributes), address);
  /** @param {AbortSignal} signal */
  const follow = (signal) =>
    live.watch(address, ([value]) => (root.ariaPressed = String(value === 1)), signal);
  return { root, follow };
}

/** @param {Scope} scope @param {Binding} binding @param {string} text @param {string} [kind] */
export function boundToggle({ live, signal }, binding, text, kind) {
  const { root, follow } = toggle(live, binding, text, kind);
  follow(signal);
  return root;
}

/** The menu's first entry has the value "" and the text `none`. Without `none` it is disabled.
 * @param {string} label @param {string[]} words @param {(word: string) => void} choose
 * @param {string} [none] */
export function menu(label, words, choose, none) {
  const blank = element("option", { value: "" }, none ?? "");
  blank.hidden = blank.disabled = none === undefined;
  const root = element("select", { "aria-label": label }, blank);
  for (const word of words) root.append(element("option", { value: word }, word));
  root.addEventListener("change", () => choose(root.value));
  return root;
}

/** Returns a menu, and a button that goes back to the project's word. With `mayClear`, that word
 * may be "" for none.
 * @param {Scope} scope @param {Binding & {initial: string, mayClear?: boolean}} binding
 * @param {string[]} words */
export function boundMenu({ live, signal }, binding, words) {
  const { address, label, initial, isReadOnly = false, mayClear } = binding;
  /** @param {string} word */
  const choose = (word) => (word ? live.set(address, word) : live.send(`/clear${address}`));
  const root = markable(menu(label, words, choose, mayClear ? "(none)" : undefined), address);
  root.disabled = isReadOnly;
  const reset = () => {
    choose(initial);
    root.focus();
  };
  const title = `Back to the project's ${initial || "(none)"}`;
  const back = button("↺", reset, { title, "aria-label": `Reset ${label}` });
  /** @param {Argument[]} args */
  const show = ([word]) => {
    root.value = String(word);
    back.disabled = isReadOnly || word === initial;
  };
  live.watch(address, show, signal);
  return element("div", "inline", root, back);
}
