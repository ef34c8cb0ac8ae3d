// The numbers of the marker that is chosen on the map.

import { row, sliderRow } from "../widgets/bound.js";
import { button, element, nameTag } from "../widgets/dom.js";
import { Field } from "../widgets/field.js";
import { Slider } from "../widgets/slider.js";

/** @import { Live } from "../link/live.js" */
/** @import { Portal, Range } from "../link/types.js" */
/** @import { MapControls } from "./gestures.js" */
/** @import { Marker } from "./scene.js" */
/** @typedef {{nodes: Node[], show: (marker: Marker) => void}} Inspection */

/** @type {Range} */
const COORDINATE = { scale: "straight", unit: "", min: -1e9, max: 1e9, initial: 0 };

/** @param {MapControls} controls @param {(marker: Marker) => void} change */
function alter({ chosen, redraw }, change) {
  const marker = chosen();
  if (marker) change(marker);
  redraw();
}

/** @param {MapControls} controls @param {Portal} portal @returns {Inspection} */
function inspectPortal(controls, { name, between, range }) {
  const slider = new Slider({
    label: `${name} open`,
    range,
    change: (open) => alter(controls, (marker) => controls.scene.setOpen(marker, open)),
  });
  const swing = button("", () => alter(controls, (marker) => controls.scene.swing(marker)));
  const zones = element("div", "inline", nameTag(between.join(" – ")));
  return {
    nodes: [row("joins", zones), sliderRow("open", slider), element("div", "buttons", swing)],
    show: ({ open = 0 }) => {
      slider.show(open);
      swing.textContent = open > 0.5 ? "Shut" : "Open";
    },
  };
}

/** @param {Live} live @param {MapControls} controls @param {Marker} marker @returns {Inspection} */
function inspectPlace(live, controls, { kind, name, path }) {
  const fields = [..."xyz"].map((letter, axis) => {
    /** @param {number} value */
    const change = (value) =>
      alter(controls, (marker) => controls.scene.move(marker, marker.points[0].with(axis, value)));
    return new Field(`${kind} ${name} ${letter}`, COORDINATE, change);
  });
  const rows = fields.map(({ input }, axis) => {
    const text = `${"xyz"[axis]}${axis === controls.plan.axes.up ? " (height)" : ""}`;
    return element("div", "row coordinate", nameTag(text), input);
  });
  const buttons = ["Stop", "Remove"].map((text) =>
    button(text, () => live.send(`${path}/${text.toLowerCase()}`), {
      "aria-label": `${text} ${name}`,
    }),
  );
  return {
    nodes: [...rows, ...(kind === "emitter" ? [element("div", "buttons", ...buttons)] : [])],
    show: ({ points }) => fields.forEach((field, axis) => field.show(points[0][axis])),
  };
}

/** @param {Live} live @param {MapControls} controls @param {Marker} [marker] @returns {Inspection} */
export function inspect(live, controls, marker) {
  if (!marker) {
    const hint =
      "Drag an emitter or a listener, or press a door. Events play on the chosen emitter.";
    return { nodes: [element("p", "empty", hint)], show: () => {} };
  }
  const { nodes, show } = marker.portal
    ? inspectPortal(controls, marker.portal)
    : inspectPlace(live, controls, marker);
  const heading = element("div", "heading", nameTag(marker.name), nameTag(marker.kind, "faint"));
  return { nodes: [heading, ...nodes], show };
}
