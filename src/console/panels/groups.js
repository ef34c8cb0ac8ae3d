// A group, with the plays that have its places and those that wait in its queue.

import { poll } from "../link/polling.js";
import { button, element, nameTag } from "../widgets/dom.js";
import { whileVisible } from "../widgets/visibility.js";

/** @import { Group } from "../link/types.js" */
/** @import { Context } from "../main.js" */
/** @import { Play } from "../timeline/history.js" */

const POLL_MS = 200;
const MOST_LINES = 8;

/** @param {Play} play */
const isQueued = ({ spans }) => spans.at(-1)?.state === "queued";

/** @param {Play} play */
function playLine(play) {
  const state = isQueued(play) ? "queued" : "playing";
  const who = nameTag(play.emitter, "faint");
  return element("li", "inline", nameTag(play.event, "path"), who, element("span", state, state));
}

/** @param {Context} context @param {Group} group */
export function groupRow({ live, project, history, signal }, { name, plays, perEmitter }) {
  const events = new Set(project.events.filter(({ group }) => group === name).map((e) => e.name));
  const size = nameTag(`${plays} at a time${perEmitter ? " on each emitter" : ""}`, "faint");
  const buttons = ["Skip", "Stop"].map((text) =>
    button(text, () => live.send(`/group/${name}/${text.toLowerCase()}`), {
      "aria-label": `${text} group ${name}`,
    }),
  );
  const lines = element("ol", { class: "stages", "aria-label": `Plays of group ${name}` });
  let shown = "";
  async function refresh() {
    const members = [...history.living.values()]
      .filter(({ event }) => events.has(event))
      .sort((a, b) => Number(isQueued(a)) - Number(isQueued(b)) || a.id - b.id);
    const summary = members.map((play) => `${play.id}${isQueued(play)}`).join();
    if (summary === shown) return;
    shown = summary;
    lines.replaceChildren(...members.slice(0, MOST_LINES).map(playLine));
    if (members.length > MOST_LINES)
      lines.append(element("li", "faint", `${members.length - MOST_LINES} more`));
  }
  const root = element("div", "entry", element("div", "inline", nameTag(name), size, ...buttons));
  root.append(lines);
  whileVisible(root, signal, (signal) => poll(refresh, POLL_MS, signal));
  return root;
}
