// Playing events by hand, with values and a place of the user's choosing.

import { EmitterWatch } from "../map/watch.js";
import { recallStored, store } from "../widgets/stored.js";

/** @import { Live } from "../link/live.js" */
/** @import { Argument } from "../link/osc.js" */
/** @import { SoundEvent } from "../link/types.js" */

const randomWord = () => Math.random().toString(36).slice(2, 7);

/** Makes a short word of a name, the same each time, that can be part of a play's name.
 * @param {string} name */
function wordFor(name) {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(name)) hash = Math.imul(hash ^ byte, 0x01000193);
  return (hash >>> 0).toString(36);
}

/** Fires "change" when the emitter changes. */
export class Audition extends EventTarget {
  /** The prefix tells this browser's plays from another's, even after the page is reloaded. */
  #prefix = recallStored("audition") ?? store("audition", `console-${randomWord()}`);
  /** The values that each event's auditions have. @type {Map<string, Map<string, Argument>>} */
  #values = new Map();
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

  /** A loop always has the same name on one emitter, so that it cannot be started twice.
   * @param {SoundEvent} event */
  async play(event) {
    if (!(await this.#watch.confirm())) return;
    const keys = [...this.#valuesOf(event)].filter(([name]) => event.parameters.includes(name));
    const ending = event.endless ? wordFor(this.#emitter) : randomWord();
    this.#live.send(
      "/post",
      event.name,
      ...["as", `${this.#stemOf(event)}.${ending}`],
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
    return this.#valuesOf(event).get(parameter);
  }

  /** Sets a value for later auditions and, unless it is held, for playing ones. Null unsets it.
   * @param {SoundEvent} event @param {{name: string, held: boolean}} parameter
   * @param {Argument | null} value */
  setValue(event, { name, held }, value) {
    const values = this.#valuesOf(event);
    if (value === null) values.delete(name);
    else values.set(name, value);
    if (held) return;
    if (value === null) this.#live.send(`${this.#playsOf(event)}/clear/param/${name}`);
    else this.#live.send(`${this.#playsOf(event)}/param/${name}`, value);
  }

  /** @param {SoundEvent} event */
  #stemOf({ name }) {
    return `${this.#prefix}.${wordFor(name)}`;
  }

  /** @param {SoundEvent} event */
  #playsOf(event) {
    return `/play/${this.#stemOf(event)}.*`;
  }

  /** @param {SoundEvent} event */
  #valuesOf({ name }) {
    const values = this.#values.get(name) ?? new Map();
    this.#values.set(name, values);
    return values;
  }
}
