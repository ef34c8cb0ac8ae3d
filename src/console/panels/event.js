// The chosen event: buttons to audition it, its faders, and the values of its auditions.

import { boundSlider, menu, row, sliderRow } from "../widgets/bound.js";
import { button, element, nameTag, setText } from "../widgets/dom.js";
import { SILENCE_DB } from "../widgets/ranges.js";
import { Slider } from "../widgets/slider.js";

/** @import { Parameter, Range, SoundEvent } from "../link/types.js" */
/** @import { Context } from "../main.js" */

/** They are in the order of an event's `faders`. @type {Record<string, Omit<Range, "initial">>} */
export const EVENT_FADERS = {
  volume: { scale: "level", unit: "dB", min: SILENCE_DB, max: 24 },
  pitch: { scale: "straight", unit: "st", min: -48, max: 48 },
  lowpass: { scale: "logarithmic", unit: "Hz", min: 20, max: 20000 },
  highpass: { scale: "logarithmic", unit: "Hz", min: 20, max: 20000 },
};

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
function faderRows(context, { name, faders }) {
  return (faders ?? []).map((initial, index) => {
    const [property, range] = Object.entries(EVENT_FADERS)[index];
    const binding = { address: `/event/${property}/${name}`, label: `Event ${name} ${property}` };
    return sliderRow(property, boundSlider(context, { ...binding, range: { ...range, initial } }));
  });
}

/** @param {Context} context @param {SoundEvent} event */
export function inspectEvent(context, event) {
  const { live, audition, project } = context;
  const carried = project.parameters.filter(({ name }) => event.parameters.includes(name));
  const stopAll = () => live.send(`/stop/${event.name}`);
  return [
    element("div", "heading", nameTag(event.name, "path"), nameTag(`→ ${event.bus}`, "faint")),
    element(
      "div",
      "buttons",
      button("Play", () => audition.play(event), { class: "primary", "aria-label": "Play" }),
      button("Stop", () => audition.stop(event), { title: "Stop what you have played of it" }),
      button("Stop every play", stopAll, { title: "Stop the game's plays of it too" }),
    ),
    ...faderRows(context, event),
    element("h2", {}, "Your plays only"),
    emitterRow(context),
    ...carried.map((parameter) => parameterRow(context, event, parameter)),
  ];
}
