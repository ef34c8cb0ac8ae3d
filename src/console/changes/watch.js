// The mixer values that differ from the project's.

import { poll } from "../link/polling.js";
import { showMarks } from "../widgets/marks.js";

/** @import { Live } from "../link/live.js" */
/** @import { Argument } from "../link/osc.js" */
/** @typedef {{address: string, project: Argument, live: Argument}} Change */

const POLL_MS = 300;

/** Returns the keys of all that a change marks: its own control, and whatever hides that control.
 * @param {Change} change */
function marksOf({ address }) {
  const [, kind, second, ...rest] = address.split("/");
  if (kind === "event") {
    const folders = rest.slice(1).map((_, i) => `/event/${rest.slice(0, i + 1).join("/")}/`);
    return [address, `/event/${rest.join("/")}`, ...folders];
  }
  const isOnStrip = kind === "bus" && ["volume", "mute"].includes(rest[0]);
  return isOnStrip ? [address] : [address, `/${kind}/${second}`];
}

/** Keeps the latest changes and their marks, and fires "change" when they change. */
export class ChangeWatch extends EventTarget {
  /** @type {Change[]} */
  changes = [];
  #json = "[]";
  #live;

  /** @param {Live} live */
  constructor(live) {
    super();
    this.#live = live;
    poll(() => this.refresh(), POLL_MS);
  }

  async refresh() {
    const replies = await this.#live.connection.ask(["/changes"], /^\/change$/);
    const json = JSON.stringify(replies);
    if (!replies || json === this.#json) return;
    this.#json = json;
    this.changes = replies.map(({ args: [address, project, live] }) => ({
      address: String(address),
      project,
      live,
    }));
    showMarks(new Set(this.changes.flatMap(marksOf)));
    this.dispatchEvent(new Event("change"));
  }
}
