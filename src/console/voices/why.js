// Why one play is as loud as it is.

import { ifPlaying } from "../link/osc.js";
import { poll } from "../link/polling.js";
import { button, clamp, element, nameTag, place } from "../widgets/dom.js";
import { writeLevel } from "../widgets/ranges.js";
import { REASONS, spoken } from "./states.js";

/** @import { Message } from "../link/osc.js" */
/** @import { Scope } from "../widgets/bound.js" */

const POLL_MS = 250;
const FULL_BAR_DB = 48;

/** @param {Message} cause */
function causeLine({ args: [, stage, source, db] }) {
  const name = String(source);
  if (stage === "virtual")
    return element("li", "reason", `Virtual, ${spoken(name)}. ${REASONS[name] ?? ""}`);
  if (stage === "bank") return element("li", "", nameTag("bank", "faint"), nameTag(name));
  const bar = element("span", +db > 0 ? "gain" : "loss");
  place(bar, "share", clamp(Math.abs(+db) / FULL_BAR_DB, 0, 1));
  const level = element("span", "number", `${writeLevel(+db)} dB`);
  const kind = stage === "total" ? "total" : "";
  return element("li", kind, nameTag(String(stage), "faint"), nameTag(name), bar, level);
}

/** The last answer stays when the play ends. @param {Scope} scope
 * @param {{play: string, event: string}} voice */
export function whyPanel({ live, signal }, { play, event }) {
  const causes = element("ol", "causes");
  const note = nameTag(event, "faint");
  const stop = button("Stop play", () => live.send(`/play/${play}/stop`));
  poll(
    async () => {
      const replies = await live.connection.ask([ifPlaying(play, "why")], /^\/why$/);
      if (!replies) return;
      stop.disabled = replies.length === 0;
      note.textContent = stop.disabled ? `${event}, ended` : event;
      if (!stop.disabled) causes.replaceChildren(...replies.map(causeLine));
    },
    POLL_MS,
    signal,
  );
  return [element("div", "heading", element("h2", {}, "Why"), nameTag(play), note, stop), causes];
}
