// Writes names where there is room for them. The first to ask has the best place, and a name that
// finds none is left out.

import { clamp } from "../widgets/dom.js";
import { contains, cornersOf } from "./geometry.js";

/** @import { Pixel, Rectangle } from "./geometry.js" */
/** @import { Pen } from "../widgets/pen.js" */

const CELL_PIXELS = 4;
const LINE_PIXELS = 14;
const INSET_PIXELS = 8;
const MOST_CHARACTERS = 32;
/** A room's name is tried in so many columns and rows. */
const TRIES_ACROSS = 8;

/** A long name loses its start, as in the lists. @param {string} text */
function shorten(text) {
  const characters = [...text];
  if (characters.length <= MOST_CHARACTERS) return text;
  return `…${characters.slice(1 - MOST_CHARACTERS).join("")}`;
}

/** The labels of one picture. */
export class Labels {
  #pen;
  #size;
  #columns;
  #isTaken;

  /** @param {Pen} pen @param {{width: number, height: number}} size of the canvas */
  constructor(pen, size) {
    this.#pen = pen;
    this.#size = size;
    this.#columns = Math.floor(size.width / CELL_PIXELS) + 1;
    this.#isTaken = new Uint8Array(this.#columns * (Math.floor(size.height / CELL_PIXELS) + 1));
  }

  /** Keeps later labels out of a rectangle. @param {Rectangle} rectangle */
  reserve(rectangle) {
    for (const [start, end] of this.#rowsOf(rectangle)) this.#isTaken.fill(1, start, end);
  }

  /** Writes a text whose top left is at the pixel, whatever else is there.
   * @param {string} text @param {Pixel} pixel @param {string} colour */
  at(text, { x, y }, colour) {
    this.#pen.use("well", 3).strokeText(text, x, y + LINE_PIXELS / 2);
    this.#pen.use(colour).fillText(text, x, y + LINE_PIXELS / 2);
    this.reserve({ x: x - 2, y, width: this.#widthOf(text) + 4, height: LINE_PIXELS });
  }

  /** Writes a name below a mark, or else above it or beside it. Returns whether there was room.
   * @param {string} name @param {Rectangle} mark @param {string} colour */
  beside(name, { x, y, width, height }, colour) {
    const text = shorten(name);
    const length = this.#widthOf(text);
    const left = clamp(x + (width - length) / 2, 0, this.#size.width - length);
    const top = y + (height - LINE_PIXELS) / 2;
    const places = [
      { x: left, y: y + height + CELL_PIXELS },
      { x: left, y: y - LINE_PIXELS - CELL_PIXELS },
      { x: x + width + CELL_PIXELS, y: top },
      { x: x - length - CELL_PIXELS, y: top },
    ];
    const place = places.find((at) => this.#isFree({ ...at, width: length, height: LINE_PIXELS }));
    if (place) this.at(text, place, colour);
    return Boolean(place);
  }

  /** Writes a name in what is in sight of a polygon, near its top left. Returns whether there was
   * room. @param {string} name @param {Pixel[]} corners @param {string} colour */
  within(name, corners, colour) {
    const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
    const [left, top] = [xs, ys].map((all) => Math.max(Math.min(...all), 0) + INSET_PIXELS);
    const right = Math.min(Math.max(...xs), this.#size.width) - INSET_PIXELS;
    const bottom = Math.min(Math.max(...ys), this.#size.height) - INSET_PIXELS - LINE_PIXELS;
    if (right < left || bottom < top) return false;
    const text = shorten(name);
    const width = this.#widthOf(text);
    for (let i = 0; i < TRIES_ACROSS ** 2 && left + width <= right; i++) {
      const x = left + ((i % TRIES_ACROSS) / (TRIES_ACROSS - 1)) * (right - width - left);
      const y = top + (Math.floor(i / TRIES_ACROSS) / (TRIES_ACROSS - 1)) * (bottom - top);
      const box = { x, y, width, height: LINE_PIXELS };
      if (!this.#isFree(box) || !cornersOf(box).every((each) => contains(corners, each))) continue;
      this.at(text, box, colour);
      return true;
    }
    return false;
  }

  /** @param {string} text */
  #widthOf(text) {
    return this.#pen.context.measureText(text).width;
  }

  /** @param {Rectangle} box */
  #isFree(box) {
    const { width, height } = this.#size;
    if (box.x < 0 || box.y < 0 || box.x + box.width > width || box.y + box.height > height)
      return false;
    return this.#rowsOf(box).every(([from, to]) => !this.#isTaken.subarray(from, to).includes(1));
  }

  /** Returns where each row of a rectangle's cells starts and ends. @param {Rectangle} rectangle */
  #rowsOf({ x, y, width, height }) {
    const [left, right] = [x, x + width].map((edge) =>
      Math.floor(clamp(edge, 0, this.#size.width) / CELL_PIXELS),
    );
    const [top, bottom] = [y, y + height].map((edge) =>
      Math.floor(clamp(edge, 0, this.#size.height) / CELL_PIXELS),
    );
    const rows = [];
    for (let row = top; row <= bottom; row++)
      rows.push([row * this.#columns + left, row * this.#columns + right + 1]);
    return rows;
  }
}
