// A bank, to load and unload.

import { button, element, nameTag, setText } from "../widgets/dom.js";
import { whileVisible } from "../widgets/visibility.js";

/** @import { Bank } from "../link/types.js" */
/** @import { Scope } from "../widgets/bound.js" */

/** @param {Scope} scope @param {Bank} bank */
export function bankRow({ live, signal }, { name, events }) {
  const flip = () =>
    live.send(`/bank/${name}/${loaded.ariaPressed === "true" ? "unload" : "load"}`);
  const attributes = { class: "active", "aria-label": `Bank ${name}`, "aria-pressed": "false" };
  const loaded = button("Loaded", flip, attributes);
  /** @param {unknown[]} args */
  const show = ([state]) => {
    loaded.ariaPressed = String(state !== "unloaded");
    setText(loaded, state === "loading" ? "Loading…" : "Loaded");
  };
  const size = nameTag(`${events.toLocaleString()} ${events === 1 ? "event" : "events"}`, "faint");
  const root = element(
    "div",
    "entry",
    element("div", "inline", nameTag(name, "path"), size, loaded),
  );
  whileVisible(root, signal, (signal) => live.watch(`/bank/${name}/state`, show, signal));
  return root;
}
