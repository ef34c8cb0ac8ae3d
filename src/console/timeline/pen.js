// A canvas that is drawn in the page's own pixels and colours.

const COLOURS = /** @type {const} */ ([
  "well",
  "line",
  "edge",
  "text",
  "faint",
  "accent",
  "green",
  "amber",
  "red",
  "violet",
]);

/** @typedef {(typeof COLOURS)[number]} Colour */

export class Pen {
  width = 0;
  height = 0;
  /** @type {Map<Colour, string>} */
  #colours;
  #font;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    const style = getComputedStyle(document.body);
    this.#colours = new Map(COLOURS.map((name) => [name, style.getPropertyValue(`--${name}`)]));
    this.#font = `10px ${style.fontFamily}`;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  clear() {
    const { context } = this;
    const { canvas } = context;
    const width = Math.round((this.width = canvas.clientWidth) * devicePixelRatio);
    const height = Math.round((this.height = canvas.clientHeight) * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, this.width, this.height);
    context.font = this.#font;
    context.textBaseline = "middle";
  }

  /** @param {Colour} colour */
  use(colour, alpha = 1) {
    this.context.fillStyle = this.context.strokeStyle = this.#colours.get(colour) ?? "";
    this.context.globalAlpha = alpha;
    return this.context;
  }

  /** Draws with all outside these pixels cut off.
   * @param {number} left @param {number} right @param {() => void} draw */
  between(left, right, draw) {
    this.context.save();
    this.context.beginPath();
    this.context.rect(left, 0, right - left, this.height);
    this.context.clip();
    draw();
    this.context.restore();
  }
}
