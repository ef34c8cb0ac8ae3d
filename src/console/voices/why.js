// Why one voice is as loud as it is.

import { ifPlaying } from "../link/osc.js";
import { poll } from "../link/polling.js";
import { button, element, nameTag, setText } from "../widgets/dom.js";
import { causeLines } from "./causes.js";

/** @import { Scope } from "../widgets/bound.js" */
/** @import { Cause } from "./causes.js" */
/** @import { Voice } from "./listing.js" */
/** The causes are the last that were heard. @typedef {{voice: Voice, causes: Cause[]}} Choice */

const POLL_MS = 250;

/** The last answer stays when the voice ends, and while the view is frozen.
 * @param {Scope} scope @param {Choice} choice @param {() => boolean} isFrozen */
export function whyPanel({ live, signal }, choice, isFrozen) {
  const { id, play, event, emitter } = choice.voice;
  const title = emitter ? `${event} on ${emitter}` : String(event);
  const lines = element("ol", "causes", ...causeLines(choice.causes));
  const note = nameTag(title, "faint");
  const stop = button("Stop play", () => live.send(`/play/${play}/stop`));
  async function refresh() {
    if (isFrozen() && choice.causes.length > 0) return;
    const replies = await live.connection.ask(
      [typeof id === "number" ? ["/explain", id] : ifPlaying(String(play), "why")],
      /^\/why$/,
    );
    if (!replies) return;
    setText(note, replies.length > 0 ? title : `${title}, ended`);
    if (replies.length === 0) return;
    choice.causes = replies.map(({ args: [, stage, source, db] }) => ({
      stage: String(stage),
      source: String(source),
      db: Number(db),
    }));
    lines.replaceChildren(...causeLines(choice.causes));
  }
  poll(refresh, POLL_MS, signal);
  const heading = [element("h2", {}, "Why"), nameTag(String(play)), note, stop];
  return [element("div", "heading", ...heading), lines];
}
