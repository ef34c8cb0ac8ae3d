// A box that shows a value, and takes a typed one on Enter.

import { element } from "./dom.js";
import { read, write } from "./ranges.js";

/** @import { Range } from "../link/types.js" */

export class Field {
  #text = "";
  #isEdited = false;
  #range;

  /** @param {string} label @param {Range} range @param {(value: number) => void} change */
  constructor(label, range, change) {
    this.#range = range;
    const attributes = { class: "value", "aria-label": label, autocomplete: "off" };
    const input = (this.input = element("input", { ...attributes, spellcheck: "false" }));
    const commit = () => {
      if (!this.#isEdited) return;
      const value = read(range, input.value);
      if (value === null) {
        input.setCustomValidity(`Type a number such as ${write(range, range.initial)}`);
        return;
      }
      change(value);
      this.#revert();
    };
    input.addEventListener("focus", () => input.select());
    input.addEventListener("input", () => {
      this.#isEdited = true;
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
    this.#text = write(this.#range, value);
    if (this.#isEdited || this.input.value === this.#text) return;
    this.input.value = this.#text;
    if (document.activeElement === this.input) this.input.select();
  }

  #revert() {
    this.#isEdited = false;
    this.input.value = this.#text;
    this.input.setCustomValidity("");
  }
}
