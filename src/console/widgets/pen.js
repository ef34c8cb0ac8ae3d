// Draws plain shapes on a canvas, in the style sheet's colours.

/** @typedef {{x: number, y: number}} Pixel */

export class Pen {
  #style = getComputedStyle(document.documentElement);
  /** @type {Map<string, string>} */
  #colours = new Map();

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  /** Begins a picture of so many CSS pixels. @param {{width: number, height: number}} size */
  clear(size) {
    const { context } = this;
    const [width, height] = [size.width, size.height].map((x) => Math.round(x * devicePixelRatio));
    if (context.canvas.width !== width || context.canvas.height !== height)
      Object.assign(context.canvas, { width, height });
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, size.width + 1, size.height + 1);
    context.font = `11px ${getComputedStyle(context.canvas).fontFamily}`;
    context.textBaseline = "middle";
    context.lineJoin = "round";
    context.globalAlpha = 1;
  }

  /** Begins a path. @param {string} name in the palette @param {number} [width] of lines */
  use(name, width = 1) {
    const colour = this.#colours.get(name) ?? this.#style.getPropertyValue(`--${name}`);
    this.#colours.set(name, colour);
    this.context.fillStyle = this.context.strokeStyle = colour;
    this.context.lineWidth = width;
    this.context.beginPath();
    return this.context;
  }

  /** @param {Pixel[]} pixels @param {string} colour @param {number} [width] */
  path(pixels, colour, width) {
    this.use(colour, width);
    for (const { x, y } of pixels) this.context.lineTo(x, y);
    return this.context;
  }

  /** @param {Pixel[]} corners @param {string} colour @param {number} [width] of lines */
  polygon(corners, colour, width) {
    this.path(corners, colour, width).closePath();
    return this.context;
  }

  /** @param {Pixel} centre @param {number} radius @param {string} colour */
  circle({ x, y }, radius, colour) {
    this.use(colour, 1.5).arc(x, y, radius, 0, 2 * Math.PI);
    return this.context;
  }
}
