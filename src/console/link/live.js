// The daemon's values, kept in step both ways. Only what something watches is subscribed to.

import { Connection } from "./connection.js";

/** @import { Argument, Message } from "./osc.js" */
/** @typedef {(args: Argument[]) => void} Watcher */

/** After a set, a value that arrives within this time may be older than the set. */
const SETTLE_MS = 200;

export class Live {
  /** @type {Map<string, Set<Watcher>>} */
  #watchers = new Map();
  /** The timers of the addresses that were set a moment ago. @type {Map<string, number>} */
  #settling = new Map();
  /** @type {Map<string, Argument[]>} */
  #latest = new Map();

  /** @param {{change: (isOpen: boolean) => void, refusal: (text: string) => void}} handlers */
  constructor({ change, refusal }) {
    this.connection = new Connection({
      change: (isOpen) => {
        for (const address of this.#watchers.keys()) this.send("/subscribe", address);
        change(isOpen);
      },
      message: (message) => {
        if (message.address === "/error") refusal(`${message.args[1]}: ${message.args[2]}`);
        else if (!this.#settling.has(message.address)) this.#tell(message);
      },
    });
  }

  /** @param {string} address @param {Argument[]} args */
  send(address, ...args) {
    this.connection.send(address, ...args);
  }

  /** Returns the last number seen at the address, for a new slider to start from. A key pressed
   * before the daemon answers must not make the value jump.
   * @param {string} address @param {number} otherwise */
  recall(address, otherwise) {
    return Number(this.#latest.get(address)?.[0] ?? otherwise);
  }

  /** Gives the value now and at each change, until the signal is aborted.
   * @param {string} address @param {Watcher} watcher @param {AbortSignal} [signal] */
  watch(address, watcher, signal) {
    const watchers = this.#watchers.get(address) ?? new Set();
    this.#watchers.set(address, watchers.add(watcher));
    this.send("/subscribe", address);
    signal?.addEventListener("abort", () => {
      watchers.delete(watcher);
      if (watchers.size > 0) return;
      this.#watchers.delete(address);
      this.send("/unsubscribe", address);
    });
  }

  /** Shows the value at once. Once the user pauses it is read back, since it may have been
   * refused, or another client may have had the last word.
   * @param {string} address @param {Argument[]} args */
  set(address, ...args) {
    if (!this.connection.isOpen) return;
    this.send(address, ...args);
    this.#tell({ address, args });
    clearTimeout(this.#settling.get(address));
    const readBack = () => {
      this.#settling.delete(address);
      if (this.#watchers.has(address)) this.send(address);
    };
    this.#settling.set(address, setTimeout(readBack, SETTLE_MS));
  }

  /** @param {Message} message */
  #tell({ address, args }) {
    if (this.#watchers.has(address)) this.#latest.set(address, args);
    for (const watcher of this.#watchers.get(address) ?? []) watcher(args);
  }
}
