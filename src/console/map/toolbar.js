// The buttons above the map.

import { menu } from "../widgets/bound.js";
import { button, element } from "../widgets/dom.js";
import { ZOOM_STEP } from "./gestures.js";

/** @import { View } from "./view.js" */

/** Returns the bar, and the function that brings it up to date. @param {View} view */
export function makeToolbar(view) {
  /** @param {string} text @param {string} label @param {() => void} act @param {string} [kind] */
  const tool = (text, label, act, kind = "") => {
    const press = () => {
      act();
      view.redraw();
    };
    return button(text, press, { class: kind, title: label, "aria-label": label });
  };
  const names = view.floors.all.map(({ name }) => name).reverse();
  const showFloor = (/** @type {string} */ name) => {
    view.showFloor(name);
    view.redraw();
  };
  const floors = menu("Floor", names, showFloor, "All floors");
  floors.hidden = names.length < 2;
  const add = tool("Add emitter", "Add emitter", () => view.addEmitter());
  const flip = () => (view.isFollowing = !view.isFollowing);
  const follow = tool("Follow", "Follow the listener", flip, "apart");
  const root = element(
    "div",
    "bar",
    add,
    floors,
    follow,
    tool("Fit", "Fit the map", () => view.fit()),
    tool("−", "Zoom out", () => view.plan.magnify(1 / ZOOM_STEP), "zoom"),
    tool("+", "Zoom in", () => view.plan.magnify(ZOOM_STEP), "zoom"),
  );
  const show = () => {
    if (floors.value !== view.floor.name) floors.value = view.floor.name;
    follow.ariaPressed = String(view.isFollowing);
    add.disabled = !view.scene.isConnected;
  };
  return { root, show };
}
