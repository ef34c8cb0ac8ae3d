// Asks the daemon for its voices, and adds what their own listing does not say.

import { pairsOf } from "../link/osc.js";

/** @import { Argument, Message } from "../link/osc.js" */
/** @import { Bus } from "../link/types.js" */
/** @import { Context } from "../main.js" */
/** Its id is a number, unless it stands for a play that has no voice.
 * @typedef {Record<string, Argument>} Voice */

const NO_VOICE = { clip: "", level: -96, time: 0, length: 0, spatial: 0, distance: 0 };

/** A name may be shared by a play and the one that it replaces. @param {Voice} record */
const keyOf = ({ play, event }) => `${play} ${event}`;

/** Returns the buses on which nothing is heard, each with the state that says why.
 * @param {Bus[]} buses @param {Message[]} replies */
function silencedBuses(buses, replies) {
  const flags = replies.filter(
    ({ address, args }) => /^\/bus\/.*\/(mute|solo)$/.test(address) && args[0],
  );
  const raised = new Set(flags.map(({ address }) => address));
  const parents = new Map(buses.map(({ name, parent }) => [name, parent]));
  /** @type {(bus: string | null | undefined, flag: string) => boolean} */
  const isUnder = (bus, flag) =>
    Boolean(bus) && (raised.has(`/bus/${bus}/${flag}`) || isUnder(parents.get(bus ?? ""), flag));
  const hasSolo = flags.some(({ address }) => address.endsWith("/solo"));
  /** @type {Map<Argument, string>} */
  const states = new Map();
  for (const { name } of buses) {
    if (isUnder(name, "mute")) states.set(name, "muted");
    else if (hasSolo && !isUnder(name, "solo")) states.set(name, "soloed_out");
  }
  return states;
}

/** Gives null if the connection is down. @param {Context} context @returns {Promise<Voice[] | null>} */
export async function listVoices({ live, project }) {
  const queries = ["/bus/*/{mute,solo}", "/voices", "/plays"];
  const replies = await live.connection.ask(queries, /^\/(voice|playing|bus\/.*)$/);
  if (!replies) return null;
  const listed = (/** @type {string} */ address) =>
    replies.filter((reply) => reply.address === address).map(pairsOf);
  const [voices, plays] = [listed("/voice"), listed("/playing")];
  const emitters = new Map(plays.map((play) => [keyOf(play), play.emitter]));
  const silenced = silencedBuses(project.buses, replies);
  for (const voice of voices) {
    voice.emitter = emitters.get(keyOf(voice)) ?? "";
    if (voice.state === "silent") voice.state = silenced.get(voice.bus) ?? voice.state;
  }
  const voiced = new Set(voices.map(keyOf));
  const voiceless = plays.filter((play) => !voiced.has(keyOf(play)));
  return [...voices, ...voiceless.map((play) => ({ ...NO_VOICE, ...play, id: keyOf(play) }))];
}
