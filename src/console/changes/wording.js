// Writes a change as its control shows it.

import { EVENT_FADERS } from "../panels/event.js";
import { write } from "../widgets/ranges.js";

/** @import { Argument } from "../link/osc.js" */
/** @import { Project } from "../link/types.js" */

/** Returns the unit of each address that the project describes. @param {Project} project */
function unitsOf({ buses, mixes }) {
  /** @type {Map<string, string>} */
  const units = new Map();
  for (const bus of buses) {
    const path = `/bus/${bus.name}`;
    units.set(`${path}/volume`, "dB").set(`${path}/lowpass`, "Hz").set(`${path}/highpass`, "Hz");
    for (const send of bus.sends) units.set(`${path}/send/${send.bus}`, "dB");
    for (const { name, settings } of bus.effects)
      for (const each of settings)
        units.set(`${path}/effect/${name}/${each.name}`, each.range.unit);
  }
  for (const { name, stages } of mixes)
    for (const stage of stages) {
      units.set(`/mix/${name}/stage/${stage.name}`, stage.range.unit);
      for (const time of ["attack", "release"])
        units.set(`/mix/${name}/${time}/${stage.name}`, "s");
    }
  return units;
}

/** @param {Project} project @returns {(address: string, value: Argument) => string} */
export function valueWriter(project) {
  const units = unitsOf(project);
  return (address, value) => {
    if (typeof value === "string") return value;
    const [, kind, second] = address.split("/");
    const unit = kind === "event" ? EVENT_FADERS[second]?.unit : units.get(address);
    const isFlag = unit === undefined && /^\/bypass\/|\/(mute|bypass)$/.test(address);
    return isFlag ? (value ? "on" : "off") : write({ unit: unit ?? "" }, value);
  };
}

/** Returns the kind of thing, its name, and which of its values it is. @param {string} address */
export function partsOf(address) {
  const [, kind, second, ...rest] = address.split("/");
  if (kind === "event") return [kind, rest.join("/"), second];
  if (kind === "bypass") return ["modulator", [second, ...rest].join("/"), kind];
  if (kind === "mix") return [kind, second, `${rest.slice(1).join("/")} ${rest[0]}`];
  return [kind, second, rest.join(" ").replace(/^effect /, "")];
}
