// One bus's channel strip.

import { toggle } from "../widgets/bound.js";
import { button, element, nameTag, place } from "../widgets/dom.js";
import { markable } from "../widgets/marks.js";
import { SILENCE_DB, shareOfLevel } from "../widgets/ranges.js";
import { Slider } from "../widgets/slider.js";
import { Meter } from "./meter.js";

/** @import { Bus } from "../link/types.js" */
/** @import { Context } from "../main.js" */

const MARKS_DB = [12, 6, 0, -6, -12, -18, -24, -36, -48, -60, SILENCE_DB];
const MOST_INSERTS = 3;

function makeScale() {
  const marks = MARKS_DB.map((db) => {
    const text = db === SILENCE_DB ? "∞" : `${db > 0 ? "+" : ""}${Math.abs(db)}`;
    const mark = element("span", db === 0 ? "unity" : "", text);
    place(mark, "share", shareOfLevel(db));
    return mark;
  });
  return element("div", { class: "scale", "aria-hidden": "true" }, ...marks);
}

/** @param {Bus} bus */
function listInserts({ effects, sends }) {
  const all = [
    ...effects.map(({ name }) => nameTag(name, "effect")),
    ...sends.map(({ bus }) => nameTag(`→ ${bus}`, "send")),
  ];
  if (all.length <= MOST_INSERTS) return all;
  return [...all.slice(0, MOST_INSERTS - 1), nameTag(`${all.length - MOST_INSERTS + 1} more`)];
}

export class Strip {
  #live;
  #fader;
  #meter;
  #toggles;

  /** @param {Context} context @param {Bus} bus @param {() => void} choose */
  constructor({ live, peaks }, bus, choose) {
    const { name, parent } = (this.bus = bus);
    this.#live = live;
    this.#meter = new Meter(name, peaks);
    this.#fader = new Slider({
      label: `${name} volume`,
      range: bus.volume,
      isVertical: true,
      change: (db) => live.set(`/bus/${name}/volume`, db),
    });
    markable(this.#fader.field.input, `/bus/${name}/volume`);
    this.#fader.show(live.recall(`/bus/${name}/volume`, bus.volume.initial));
    this.#toggles = ["mute", "solo", "paused"].map((flag) => {
      const binding = { address: `/bus/${name}/${flag}`, label: `${name} ${flag}` };
      return toggle(live, binding, flag[0].toUpperCase(), flag);
    });
    this.plate = button("", choose, { class: "plate", "aria-label": `${name} settings` });
    markable(this.plate, `/bus/${name}`).append(
      nameTag(name),
      nameTag(parent === null ? "output" : `→ ${parent}`, "faint"),
    );
    const inserts = element("div", "inserts", ...listInserts(bus));
    inserts.addEventListener("click", choose);
    this.root = element(
      "div",
      { class: "strip", role: "group", "aria-label": `Bus ${name}` },
      inserts,
      element("div", "figures", this.#fader.field.input, this.#meter.readout),
      element("div", "travel", this.#fader.root, makeScale(), this.#meter.root),
      element("div", "toggles", ...this.#toggles.map(({ root }) => root)),
      this.plate,
    );
  }

  /** @param {AbortSignal} signal */
  follow(signal) {
    const path = `/bus/${this.bus.name}`;
    this.#live.watch(`${path}/volume`, ([db]) => this.#fader.show(+db), signal);
    this.#live.watch(`${path}/meter`, ([peak, rms]) => this.#meter.show(+peak, +rms), signal);
    for (const { follow } of this.#toggles) follow(signal);
  }
}
