// A slider and its typed value. A drag moves it from where it is, so a touch never makes it jump.

import { clamp, element, place } from "./dom.js";
import { Field } from "./field.js";
import { shareOf, stepped, valueAt, write } from "./ranges.js";

/** @import { Range } from "../link/types.js" */

const FINE = 0.2; // Shift slows a drag by this factor.
const DOUBLE_TAP_MS = 400;
/** A pointer that stays within so many pixels is tapping. */
const SLOP = { mouse: 3, touch: 8 };
const STEPS = new Map(Object.entries({ ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1 }))
  .set("PageUp", 12)
  .set("PageDown", -12);

/**
 * @typedef {object} Drag
 * @property {number} pointer
 * @property {"tap" | "drag" | "scroll"} gesture what it has turned out to be so far
 * @property {number} along the pixel on the slider's own axis
 * @property {number} across
 * @property {number} share
 * @property {number} before the value when it began
 * @property {number} [heard] what others have set since the finger last moved
 */

export class Slider {
  #options;
  #value = 0;
  /** @type {Drag | null} */
  #drag = null;
  #tappedAt = -Infinity;

  /**
   * @param {object} options
   * @param {string} options.label
   * @param {Range} options.range
   * @param {(value: number) => void} options.change
   * @param {() => void} [options.reset] in place of a change to the range's initial value
   * @param {boolean} [options.isVertical]
   * @param {boolean} [options.isReadOnly]
   */
  constructor(options) {
    const { label, range, isVertical = false, isReadOnly = false } = (this.#options = options);
    this.track = element("div", "track", element("div", "fill"), element("div", "thumb"));
    this.root = element(
      "div",
      {
        class: isVertical ? "fader" : "slider",
        role: "slider",
        tabindex: 0,
        "aria-label": label,
        "aria-orientation": isVertical ? "vertical" : "horizontal",
        "aria-readonly": String(isReadOnly),
        "aria-valuemin": range.min,
        "aria-valuemax": range.max,
      },
      this.track,
    );
    this.field = new Field(`${label}, typed`, range, (value) => this.#change(value));
    this.field.input.tabIndex = -1;
    this.field.input.disabled = isReadOnly;
    place(this.root, "origin", range.scale === "straight" ? shareOf(range, 0) : 0);
    this.#draw(range.initial);
    if (!isReadOnly) this.#listen();
  }

  /** Shows a value from elsewhere, once any drag has ended. @param {number} value */
  show(value) {
    if (this.#drag) this.#drag.heard = value;
    else this.#draw(value);
  }

  #listen() {
    const { root } = this;
    root.addEventListener("pointerdown", (event) => this.#grab(event));
    root.addEventListener("pointermove", (event) => this.#move(event));
    root.addEventListener("pointercancel", (event) => this.#cancel(event));
    root.addEventListener("lostpointercapture", (event) => this.#release(event));
    root.addEventListener("keydown", (event) => this.#press(event));
    this.field.input.addEventListener("keyup", ({ key }) => {
      const isDone = key === "Enter" || key === "Escape";
      if (isDone && this.field.input.validity.valid) root.focus();
    });
  }

  /** @param {number} value */
  #draw(value) {
    const { range } = this.#options;
    this.#value = value;
    place(this.root, "share", shareOf(range, value));
    this.root.setAttribute("aria-valuenow", String(Number(value.toPrecision(6))));
    this.root.setAttribute("aria-valuetext", write(range, value));
    this.field.show(value);
  }

  /** @param {number} value */
  #change(value) {
    if (this.#drag) delete this.#drag.heard;
    this.#draw(value);
    this.#options.change(value);
  }

  #reset() {
    if (this.#options.reset) this.#options.reset();
    else this.#change(this.#options.range.initial);
  }

  /** @param {PointerEvent} event */
  #pixelsOf({ clientX: x, clientY: y }) {
    return this.#options.isVertical ? { along: -y, across: x } : { along: x, across: y };
  }

  /** @param {PointerEvent} event */
  #grab(event) {
    if (this.#drag || event.button !== 0) return;
    const start = { share: shareOf(this.#options.range, this.#value), before: this.#value };
    this.#drag = { pointer: event.pointerId, gesture: "tap", ...this.#pixelsOf(event), ...start };
    this.root.setPointerCapture(event.pointerId);
    this.root.classList.add("held");
  }

  /** A finger that sets off across the slider means to scroll. @param {PointerEvent} event */
  #move(event) {
    const drag = this.#drag;
    if (drag?.pointer !== event.pointerId) return;
    const { along, across } = this.#pixelsOf(event);
    const pixels = along - drag.along;
    if (drag.gesture === "tap") {
      const isMouse = event.pointerType === "mouse";
      const aside = isMouse ? 0 : Math.abs(across - drag.across);
      if (Math.hypot(pixels, aside) < (isMouse ? SLOP.mouse : SLOP.touch)) return;
      drag.gesture = aside > Math.abs(pixels) ? "scroll" : "drag";
    }
    if (drag.gesture === "scroll") return;
    const length = this.#options.isVertical ? this.track.clientHeight : this.track.clientWidth;
    drag.along = along;
    drag.share = clamp(drag.share + (pixels / length) * (event.shiftKey ? FINE : 1), 0, 1);
    const value = valueAt(this.#options.range, drag.share);
    if (value !== this.#value) this.#change(value);
  }

  /** The browser has taken the gesture for scrolling. @param {PointerEvent} event */
  #cancel(event) {
    const drag = this.#drag;
    if (drag?.pointer !== event.pointerId) return;
    drag.gesture = "scroll";
    if (this.#value !== drag.before) this.#change(drag.before);
  }

  /** Taps are counted here, since touch screens send no dblclick. @param {PointerEvent} event */
  #release(event) {
    const drag = this.#drag;
    if (drag?.pointer !== event.pointerId) return;
    this.#drag = null;
    this.root.classList.remove("held");
    this.#draw(drag.heard ?? this.#value);
    const isTap = drag.gesture === "tap";
    if (isTap && event.timeStamp - this.#tappedAt < DOUBLE_TAP_MS) this.#reset();
    this.#tappedAt = isTap ? event.timeStamp : -Infinity;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { range } = this.#options;
    const { key } = event;
    const steps = STEPS.get(key);
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    // The digit itself goes on to the box, and replaces what is selected there.
    if (/^[-+.\d]$/.test(key)) {
      this.field.input.focus();
      return this.field.input.select();
    }
    if (steps) this.#change(stepped(range, this.#value, steps * (event.shiftKey ? FINE : 1)));
    else if (key === "Home" || key === "End") this.#change(key === "Home" ? range.min : range.max);
    else if (key === "Delete" || key === "Backspace") this.#reset();
    else return;
    event.preventDefault();
  }
}
