// A box that shows a value, and takes a typed one on Enter.

import { element } from "./dom.js";
import { read, write } from "./ranges.js";
import { holdRebuilds, releaseRebuilds } from "./rebuild.js";

/** @import { Range } from "../link/types.js" */

export class Field {
  #value = 0;
  /** The value that was on show when the typing began, or null while nothing is being typed.
   * @type {number | null} */
  #typedOver = null;
  #range;

  /** @param {string} label @param {Range} range @param {(value: number) => void} change */
  constructor(label, range, change) {
    this.#range = range;
    const attributes = { class: "value", "aria-label": label, autocomplete: "off" };
    const input = (this.input = element("input", { ...attributes, spellcheck: "false" }));
    const commit = () => {
      if (this.#typedOver === null) return;
      const value = read(range, input.value, this.#typedOver);
      if (value === null) {
        input.setCustomValidity(`Type a number such as ${write(range, range.initial)}`);
        return;
      }
      change(value);
      this.#revert();
    };
    input.addEventListener("focus", () => input.select());
    input.addEventListener("input", () => {
      this.#typedOver ??= this.#value;
      holdRebuilds(input);
      input.setCustomValidity("");
    });
    input.addEventListener("blur", () => {
      commit();
      this.#revert();
    });
    input.addEventListener("keydown", ({ key }) => {
      if (key === "Enter") commit();
      else if (key === "Escape") this.#revert();
      else return;
      input.reportValidity();
      input.select();
    });
  }

  /** Leaves alone what is being typed. @param {number} value */
  show(value) {
    const text = write(this.#range, (this.#value = value));
    if (this.#typedOver !== null || this.input.value === text) return;
    this.input.value = text;
    if (document.activeElement === this.input) this.input.select();
  }

  #revert() {
    this.#typedOver = null;
    this.input.value = write(this.#range, this.#value);
    this.input.setCustomValidity("");
    releaseRebuilds(this.input);
  }
}
