// Tells of the play or the error that is chosen on the timeline.

import { causeLines } from "../voices/causes.js";
import { spoken } from "../voices/states.js";
import { element, nameTag } from "../widgets/dom.js";
import { write } from "../widgets/ranges.js";
import { writeTime } from "./axis.js";
import { isPlay } from "./bars.js";

/** @import { Explanation, Mark, Play } from "./history.js" */

/** @type {Record<string, string>} */
const FATES = {
  finished: "Finished",
  stopped: "Stopped",
  stolen: "Stolen, to make room for another play,",
  runaway: "Ended as a runaway",
  disconnected: "Lost sight of, as the connection went,",
  limit: "Dropped by the limit of its event, its group or its name",
  cooldown: "Dropped by its event's cooldown",
  pool: "Dropped for want of a voice",
  paused: "Dropped because its bus was paused,",
  expired: "Dropped after too long in its queue,",
};

/** @type {[string, string][]} */
const LEGEND = [
  ["green", "real, and how loud"],
  ["amber", "virtual"],
  ["violet", "loading"],
  ["accent", "queued"],
  ["edge", "waiting"],
  ["red", "stolen, or × dropped"],
];

/** @param {number} milliseconds */
const writeLength = (milliseconds) => write({ unit: "s" }, milliseconds / 1000);

/** @param {Play} play */
function story({ start, end, fate, spans, marks }) {
  const waits = ["queued", "loading"].flatMap((wanted) => {
    const lengths = spans.map(({ time, state }, i) =>
      state === wanted ? (spans[i + 1]?.time ?? end) - time : 0,
    );
    const length = lengths.reduce((sum, each) => sum + each, 0);
    return length > 0 && length < Infinity ? [`It was ${wanted} for ${writeLength(length)}.`] : [];
  });
  const after = end > start ? `after ${writeLength(end - start)}` : "at once";
  const ending = fate
    ? `${FATES[fate] ?? fate} ${after}.`
    : `Now ${spoken(spans.at(-1)?.state ?? "")}.`;
  const subtitles = marks.filter(({ kind }) => kind === "subtitle").map(({ text }) => `“${text}”`);
  return [`Posted at ${writeTime(start)}.`, ...waits, ending, ...subtitles].join(" ");
}

/** Returns the one in force at the time, or without a time the loudest.
 * @param {Explanation[]} explanations @param {number} [time] @returns {Explanation | undefined} */
function explanationAt(explanations, time) {
  if (time !== undefined) return explanations.findLast((e) => e.time <= time) ?? explanations[0];
  return explanations.reduce((a, b) => (b.total > a.total ? b : a), explanations[0]);
}

function legend() {
  const keys = LEGEND.map(([colour, text]) => {
    const key = element("span", "key", text);
    key.style.setProperty("--ink", `var(--${colour})`);
    return key;
  });
  const hint = "Choose a play to see why it was as loud as it was. Drag to look back.";
  return element("div", "empty", element("p", {}, hint), element("p", "legend", ...keys));
}

/** @param {Play | Mark} [item] @param {number} [time] at which it was pressed */
export function details(item, time) {
  if (!item) return [legend()];
  if (!isPlay(item)) {
    const heading = [element("h2", {}, item.kind), nameTag(writeTime(item.time), "faint")];
    return [element("div", "heading", ...heading), element("p", "story", item.text)];
  }
  const { name, event, emitter, explanations } = item;
  const explanation = explanationAt(explanations, time);
  const title = nameTag(`${name}${emitter ? ` on ${emitter}` : ""}`, "faint");
  const since = explanation && nameTag(`level from ${writeTime(explanation.time)}`, "number faint");
  const lines = [element("li", "story", story(item)), ...causeLines(explanation?.causes ?? [])];
  return [
    element(
      "div",
      "heading",
      element("h2", {}, "Why"),
      nameTag(event, "path"),
      title,
      since ?? null,
    ),
    element("ol", "causes", ...lines),
  ];
}
