// Clears the choice of an emitter that the game has removed, whether or not the map is open. A post
// on it would make it again, with no position, and so sound at full level.

import { poll } from "../link/polling.js";

/** @import { Live } from "../link/live.js" */

const POLL_MS = 500;

export class EmitterWatch {
  #connection;
  #choice;

  /** @param {Live} live @param {{emitter: string}} choice which is "" for none */
  constructor({ connection }, choice) {
    this.#connection = connection;
    this.#choice = choice;
    poll(async () => void (await this.confirm()), POLL_MS);
  }

  /** Returns false, and clears the choice, if the chosen emitter has gone or has no position. */
  async confirm() {
    const name = this.#choice.emitter;
    if (!name) return true;
    // It is no error if a pattern matches nothing.
    const replies = await this.#connection.ask([`/emitter/{${name}}/positions`], /^\/emitter\//);
    if (!replies || replies.some(({ args }) => args.length > 0)) return true;
    if (this.#choice.emitter === name) this.#choice.emitter = "";
    return false;
  }
}
