// The lines that explain a level.

import { clamp, element, nameTag, place } from "../widgets/dom.js";
import { writeLevel } from "../widgets/ranges.js";
import { REASONS, spoken } from "./states.js";

/** @typedef {{stage: string, source: string, db: number}} Cause */

const FULL_BAR_DB = 48;

/** The stages that keep a voice from being heard, whatever its level otherwise is.
 * @type {Record<string, (source: string) => string>} */
const SILENCERS = {
  mute: (bus) => `The bus ${bus} is muted.`,
  solo: (bus) => `The bus ${bus} is soloed.`,
  max_players: () => "Louder plays with positions have taken all of the acoustics' max_players.",
  voices: (bus) =>
    `More important plays have all the real voices of ${bus ? `the bus ${bus}` : "the project"}.`,
};
/** These states say less than a silencer does. */
const VAGUE_STATES = ["silent", "over_cap"];

/** @param {Cause[]} causes */
function reasonLine(causes) {
  const state = causes.find(({ stage }) => stage === "virtual")?.source;
  const named = causes.flatMap(({ stage, source }) => SILENCERS[stage]?.(source) ?? []);
  const isVague = named.length > 0 && VAGUE_STATES.includes(state ?? "");
  const opening = state ? [`Virtual, ${spoken(state)}.`, isVague ? "" : REASONS[state]] : [];
  const text = [...opening, ...named].filter(Boolean).join(" ");
  return text ? [element("li", "reason", text)] : [];
}

/** @param {Cause} cause */
function causeLine({ stage, source, db }) {
  if (stage === "bank") return [element("li", "", nameTag("bank", "faint"), nameTag(source))];
  if (db === 0 && stage !== "total") return [];
  const bar = element("span", db > 0 ? "gain" : "loss");
  place(bar, "share", clamp(Math.abs(db) / FULL_BAR_DB, 0, 1));
  const level = element("span", "number", `${writeLevel(db)} dB`);
  const kind = stage === "total" ? "total" : "";
  return [
    element("li", kind, nameTag(stage, "faint"), nameTag(source, kind && "path"), bar, level),
  ];
}

/** @param {Cause[]} causes */
export const causeLines = (causes) => [...reasonLine(causes), ...causes.flatMap(causeLine)];
