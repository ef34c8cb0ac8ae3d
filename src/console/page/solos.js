// A solo silences the rest of the game, so the header shows it whatever is on view.

import { button, nameTag } from "../widgets/dom.js";

/** @import { Context } from "../main.js" */

/** @param {Context} context */
export function soloLamp({ live, project, signal }) {
  /** @type {Set<string>} */
  const soloed = new Set();
  const clear = () => [...soloed].forEach((bus) => live.set(`/bus/${bus}/solo`, 0));
  const attributes = { class: "solo", "aria-pressed": "true", "aria-label": "Clear all solos" };
  const root = button("", clear, attributes);
  const show = () => {
    root.hidden = soloed.size === 0;
    root.replaceChildren(nameTag(`Solo: ${[...soloed].join(", ")}`));
  };
  for (const { name } of project.buses) {
    /** @param {unknown[]} args */
    const follow = ([flag]) => {
      soloed[flag ? "add" : "delete"](name);
      show();
    };
    live.watch(`/bus/${name}/solo`, follow, signal);
  }
  show();
  return [root];
}
