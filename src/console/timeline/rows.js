// The rows of the timeline that a search leaves.

import { spoken } from "../voices/states.js";
import { byName, matcher } from "../widgets/search.js";

/** @import { Row } from "./bars.js" */
/** @import { Play, Recording } from "./history.js" */

/** @param {Play} play */
function wordsOf({ event, name, emitter, fate, isDropped, spans, marks }) {
  const states = spans.map(({ state }) => spoken(state));
  const texts = marks.filter(({ kind }) => kind !== "beat").map(({ text }) => text);
  return [event, name, emitter, fate, isDropped ? "dropped" : "", ...states, ...texts].join(" ");
}

/** The errors come first, and then the lanes by their events' names.
 * @param {Recording} recording @param {string} query @returns {Row[]} */
export function rowsOf({ lanes, errors }, query) {
  const matches = matcher(query);
  const ofPlays = lanes.map(({ key, event, plays }) => ({
    key,
    title: event,
    items: query ? plays.filter((play) => matches(wordsOf(play))) : plays,
  }));
  ofPlays.sort((a, b) => (a.title === b.title ? 0 : byName(a.title, b.title)));
  const found = errors.filter(({ kind, text }) => matches(`errors ${kind} ${text}`));
  const rows = [{ key: "errors", title: "Errors", items: found }, ...ofPlays];
  return rows.filter(({ items }) => items.length > 0);
}
