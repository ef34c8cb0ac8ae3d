// Playing events by hand, with values and a place of the user's choosing.

import { EmitterWatch } from "../map/watch.js";

/** @import { Live } from "../link/live.js" */
/** @import { Argument } from "../link/osc.js" */
/** @import { SoundEvent } from "../link/types.js" */

/** Fires "change" when the emitter changes. */
export class Audition extends EventTarget {
  /** The prefix keeps two consoles from replacing each other's plays. */
  #prefix = `console-${Math.random().toString(36).slice(2, 6)}`;
  #posts = 0;
  /** @type {Map<string, {id: number, values: Map<string, Argument>}>} */
  #events = new Map();
  #emitter = "";
  #live;
  #watch;

  /** @param {Live} live */
  constructor(live) {
    super();
    this.#live = live;
    this.#watch = new EmitterWatch(live, this);
  }

  /** Events are played on this emitter, or on none if it is "". */
  get emitter() {
    return this.#emitter;
  }

  set emitter(name) {
    this.#emitter = name;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {SoundEvent} event */
  async play(event) {
    if (!(await this.#watch.confirm())) return;
    const { id, values } = this.#recordOf(event);
    const keys = [...values].filter(([name]) => event.parameters.includes(name));
    this.#live.send(
      "/post",
      event.name,
      ...["as", `${this.#prefix}.${id}.${++this.#posts}`],
      ...(this.#emitter ? ["emitter", this.#emitter] : []),
      ...keys.flatMap(([name, value]) => [`param/${name}`, value]),
    );
  }

  /** Stops the auditions of an event, and leaves the game's own plays alone.
   * @param {SoundEvent} event */
  async stop(event) {
    await this.#watch.confirm(); // A stop must not overtake a play.
    this.#live.send(`${this.#playsOf(event)}/stop`);
  }

  /** Returns the value that auditions have of their own, if any.
   * @param {SoundEvent} event @param {string} parameter */
  ownValue(event, parameter) {
    return this.#recordOf(event).values.get(parameter);
  }

  /** Sets a value for later auditions and, unless it is held, for playing ones. Null unsets it.
   * @param {SoundEvent} event @param {{name: string, held: boolean}} parameter
   * @param {Argument | null} value */
  setValue(event, { name, held }, value) {
    const { values } = this.#recordOf(event);
    if (value === null) values.delete(name);
    else values.set(name, value);
    if (held) return;
    if (value === null) this.#live.send(`${this.#playsOf(event)}/clear/param/${name}`);
    else this.#live.send(`${this.#playsOf(event)}/param/${name}`, value);
  }

  /** @param {SoundEvent} event */
  #playsOf(event) {
    return `/play/${this.#prefix}.${this.#recordOf(event).id}.*`;
  }

  /** @param {SoundEvent} event */
  #recordOf({ name }) {
    const record = this.#events.get(name) ?? { id: this.#events.size, values: new Map() };
    this.#events.set(name, record);
    return record;
  }
}
