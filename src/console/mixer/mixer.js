// The mixer: a strip for each bus, under the rack of the chosen one.

import { Slot, element } from "../widgets/dom.js";
import { whileVisible } from "../widgets/visibility.js";
import { makeRack } from "./rack.js";
import { Strip } from "./strip.js";

/** @import { Bus } from "../link/types.js" */
/** @import { Context } from "../main.js" */

const HUES = [205, 150, 38, 280, 345, 180, 85, 15];
const viewState = { bus: "" };

/** Each bus before its children, in the hue of its ancestor below the master. @param {Bus[]} buses */
function inTreeOrder(buses) {
  /** @type {Map<string | null, Bus[]>} */
  const children = new Map(buses.map(({ name }) => [name, []]));
  for (const bus of buses) children.get(bus.parent)?.push(bus);
  const below = (/** @type {Bus} */ bus) => children.get(bus.name) ?? [];
  /** @type {(bus: Bus, hue: number) => {bus: Bus, hue: number}[]} */
  const family = (bus, hue) => [{ bus, hue }, ...below(bus).flatMap((each) => family(each, hue))];
  return below(buses[0]).flatMap((bus, i) => family(bus, HUES[i % HUES.length]));
}

/** @param {Context} context */
export function mixerView(context) {
  const { live, project, signal } = context;
  const rackRoot = element("div", { class: "rack scrolls", role: "group", "aria-label": "Rack" });
  const rack = new Slot(rackRoot).until(signal);

  /** @param {Bus} bus */
  function choose(bus) {
    for (const strip of strips) strip.plate.ariaPressed = String(strip.bus === bus);
    rack.fill((signal) => makeRack({ live, signal }, bus));
    viewState.bus = bus.name;
  }

  const master = new Strip(context, project.buses[0], () => choose(project.buses[0]));
  const others = inTreeOrder(project.buses).map(({ bus, hue }) => {
    const strip = new Strip(context, bus, () => choose(bus));
    strip.root.style.setProperty("--tint", `hsl(${hue} 55% 58%)`);
    return strip;
  });
  const strips = [master, ...others];
  const bank = element("div", { class: "bank scrolls", role: "group", "aria-label": "Buses" });
  for (const { root } of others) bank.append(root);
  master.root.classList.add("master");
  for (const strip of strips) whileVisible(strip.root, signal, (signal) => strip.follow(signal));
  choose(
    project.buses.find(({ name }) => name === viewState.bus) ??
      project.buses.find(({ effects }) => effects.length > 0) ??
      master.bus,
  );
  return [element("div", "mixer", rackRoot, element("div", "strips", bank, master.root))];
}
