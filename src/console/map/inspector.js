// The numbers of the thing that is chosen on the map.

import { row, sliderRow } from "../widgets/bound.js";
import { button, element, nameTag } from "../widgets/dom.js";
import { Field } from "../widgets/field.js";
import { Slider } from "../widgets/slider.js";

/** @import { Live } from "../link/live.js" */
/** @import { Portal, Range } from "../link/types.js" */
/** @import { Board } from "./gestures.js" */
/** @import { Thing } from "./scene.js" */
/** @typedef {{nodes: Node[], show: (thing: Thing) => void}} Inspection */

/** @type {Range} */
const COORDINATE = { scale: "straight", unit: "", min: -1e9, max: 1e9, initial: 0 };

/** @param {Board} board @param {(thing: Thing) => void} change */
function alter({ chosen, redraw }, change) {
  const thing = chosen();
  if (thing) change(thing);
  redraw();
}

/** @param {Board} board @param {Portal} portal @returns {Inspection} */
function inspectPortal(board, { name, between, range }) {
  const slider = new Slider({
    label: `${name} open`,
    range,
    change: (open) => alter(board, (thing) => board.scene.setOpen(thing, open)),
  });
  const swing = button("", () => alter(board, (thing) => board.scene.swing(thing)));
  const zones = element("div", "inline", nameTag(between.join(" – ")));
  return {
    nodes: [row("joins", zones), sliderRow("open", slider), element("div", "buttons", swing)],
    show: ({ open = 0 }) => {
      slider.show(open);
      swing.textContent = open > 0.5 ? "Shut" : "Open";
    },
  };
}

/** @param {Live} live @param {Board} board @param {Thing} thing @returns {Inspection} */
function inspectPlace(live, board, { kind, name, path }) {
  const fields = [..."xyz"].map((letter, axis) => {
    /** @param {number} value */
    const change = (value) =>
      alter(board, (thing) => board.scene.move(thing, thing.points[0].with(axis, value)));
    return new Field(`${kind} ${name} ${letter}`, COORDINATE, change);
  });
  const rows = fields.map(({ input }, axis) => {
    const text = `${"xyz"[axis]}${axis === board.plan.axes.up ? " (height)" : ""}`;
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

/** @param {Live} live @param {Board} board @param {Thing} [thing] @returns {Inspection} */
export function inspect(live, board, thing) {
  if (!thing) {
    const hint =
      "Drag an emitter or a listener, or press a door. Events play on the chosen emitter.";
    return { nodes: [element("p", "empty", hint)], show: () => {} };
  }
  const { nodes, show } = thing.portal
    ? inspectPortal(board, thing.portal)
    : inspectPlace(live, board, thing);
  const heading = element("div", "heading", nameTag(thing.name), nameTag(thing.kind, "faint"));
  return { nodes: [heading, ...nodes], show };
}
