// The numbers of the marker that is chosen on the map.

import { ifPlaying } from "../link/osc.js";
import { row, sliderRow } from "../widgets/bound.js";
import { button, element, nameTag, setText } from "../widgets/dom.js";
import { Field } from "../widgets/field.js";
import { writeNumber } from "../widgets/ranges.js";
import { Slider } from "../widgets/slider.js";
import { headingOf, turnedTo } from "./heading.js";
import { titleOf } from "./scene.js";

/** @import { Live } from "../link/live.js" */
/** @import { Portal, Range } from "../link/types.js" */
/** @import { Marker } from "./listing.js" */
/** @import { View } from "./view.js" */
/** @typedef {{nodes: Node[], show: (marker: Marker) => void}} Inspection */

/** @type {Range} */
const COORDINATE = { scale: "straight", unit: "", min: -1e9, max: 1e9, initial: 0 };
/** @type {Range} */
const HEADING = { scale: "straight", unit: "°", min: -360, max: 360, initial: 90 };
const HINT =
  "Drag an emitter or a listener, turn it by its handle, or press a door. " +
  "Events play on the chosen emitter.";

/** The marker may have gone, or another been chosen, by the time that a field is left.
 * @param {View} view @param {string} path @param {(marker: Marker) => void} change */
function alter(view, path, change) {
  const marker = view.scene.markers.get(path);
  if (marker) change(marker);
  view.redraw();
}

/** @param {string} text @param {Node} content */
const textRow = (text, content) => row(text, element("div", "inline", content));

/** @param {string} text @param {Field} field */
const fieldRow = (text, { input }) => element("div", "row coordinate", nameTag(text), input);

/** @param {View} view @param {Marker} marker @param {Portal} portal @returns {Inspection} */
function inspectPortal(view, { path }, { name, between, range }) {
  const slider = new Slider({
    label: `${name} open`,
    range,
    change: (open) => alter(view, path, (marker) => view.scene.setOpen(marker, open)),
  });
  const swing = button("", () => alter(view, path, (marker) => view.scene.swing(marker)));
  return {
    nodes: [
      textRow("joins", nameTag(between.join(" – "))),
      sliderRow("open", slider),
      element("div", "buttons", swing),
    ],
    show: ({ open = 0 }) => {
      slider.show(open);
      setText(swing, open > 0.5 ? "Shut" : "Open");
    },
  };
}

/** @param {Live} live @param {View} view @param {Marker} marker @returns {Inspection} */
function inspectPlace(live, view, { kind, name, path }) {
  const { plan, scene } = view;
  const fields = [..."xyz"].map((letter, axis) => {
    /** @param {number} value */
    const change = (value) =>
      alter(view, path, (marker) => scene.move(marker, marker.points[0].with(axis, value)));
    return new Field(`${kind} ${name} ${letter}`, COORDINATE, change);
  });
  const heading = new Field(`${kind} ${name} heading`, HEADING, (degrees) =>
    alter(view, path, (marker) => scene.turn(marker, turnedTo(plan, marker, degrees))),
  );
  const rows = fields.map((field, axis) =>
    fieldRow(`${"xyz"[axis]}${axis === plan.axes.up ? " (height)" : ""}`, field),
  );
  const buttons = ["Stop", "Remove"].map((text) =>
    button(text, () => live.send(`${path}/${text.toLowerCase()}`), {
      "aria-label": `${text} ${name}`,
    }),
  );
  return {
    nodes: [
      ...rows,
      fieldRow("heading", heading),
      ...(kind === "emitter" ? [element("div", "buttons", ...buttons)] : []),
    ],
    show: (marker) => {
      fields.forEach((field, axis) => field.show(marker.points[0][axis]));
      heading.show(Number((headingOf(plan, marker) ?? 0).toFixed(2)));
    },
  };
}

/** @param {Live} live @param {Marker} marker @returns {Inspection} */
function inspectPlay(live, { name }) {
  const [emitter, place] = [nameTag(""), nameTag("")];
  const stop = () => live.send(ifPlaying(name, "stop"));
  return {
    nodes: [
      textRow("play", nameTag(name)),
      textRow("on", emitter),
      textRow("at", place),
      element("div", "buttons", button("Stop", stop, { "aria-label": `Stop play ${name}` })),
    ],
    show: ({ play, points }) => {
      const numbers = points[0]?.map((x) => writeNumber(x)).join(", ");
      setText(emitter, play?.emitter || "no emitter");
      setText(place, points.length === 1 ? numbers : `${points.length} places`);
    },
  };
}

/** @param {Live} live @param {View} view @returns {Inspection} */
export function inspect(live, view) {
  const marker = view.chosen;
  if (!marker) return { nodes: [element("p", "empty", HINT)], show: () => {} };
  const { nodes, show } = marker.portal
    ? inspectPortal(view, marker, marker.portal)
    : marker.play
      ? inspectPlay(live, marker)
      : inspectPlace(live, view, marker);
  const title = element("div", "heading", nameTag(titleOf(marker)), nameTag(marker.kind, "faint"));
  return { nodes: [title, ...nodes], show };
}
