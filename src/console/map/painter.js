// Draws the map. What is on another floor, or is not what the search finds, shows faintly.

import { writeNumber } from "../widgets/ranges.js";
import { isOn } from "./floors.js";
import { Labels } from "./labels.js";
import { Marks, colourOfSound } from "./marks.js";
import { titleOf } from "./scene.js";
import { marksOf } from "./shapes.js";

/** @import { Box } from "../link/types.js" */
/** @import { Rectangle } from "./geometry.js" */
/** @import { Marker } from "./listing.js" */
/** @import { Pen } from "../widgets/pen.js" */
/** @import { View } from "./view.js" */

const GRID_PIXELS = 36;
const FAINT_ALPHA = 0.28;
/** With more in sight, emitters are specks, and they and the plays go without names. */
const CROWD = 80;

/** One picture of the view. */
class Picture {
  #pen;
  #view;
  #plan;
  #floor;
  #labels;
  /** The markers that are drawn in full, and the first place of each that is in sight.
   * @type {Map<Marker, Rectangle>} */
  #prominent = new Map();
  #isCrowded = false;

  /** @param {Pen} pen @param {View} view */
  constructor(pen, view) {
    this.#pen = pen;
    this.#view = view;
    this.#plan = view.plan;
    this.#floor = view.floor;
    this.#labels = new Labels(pen, view.plan);
  }

  /** @param {Marker[]} found */
  paint(found) {
    const { scene, chosen } = this.#view;
    const wanted = new Set(chosen ? [chosen, ...found] : found);
    this.#pen.clear(this.#plan);
    this.#grid();
    for (const isHere of [false, true]) this.#zones(isHere);
    for (const marker of scene.sorted) this.#routes(marker, wanted.has(marker));
    this.#markers([...wanted].filter((marker) => this.#view.isInReach(marker)));
    this.#pen.context.globalAlpha = 1;
    this.#legend();
    this.#names();
  }

  #grid() {
    const plan = this.#plan;
    const gap = plan.roundLength(GRID_PIXELS) * plan.zoom;
    const origin = plan.pixelOf([0, 0, 0]);
    const context = this.#pen.use("panel");
    for (let x = origin.x % gap; x < plan.width; x += gap)
      context.fillRect(Math.round(x), 0, 1, plan.height);
    for (let y = origin.y % gap; y < plan.height; y += gap)
      context.fillRect(0, Math.round(y), plan.width, 1);
  }

  #legend() {
    const { axes, height } = this.#plan;
    const square = writeNumber(this.#plan.roundLength(GRID_PIXELS));
    const forward = `${axes.sign > 0 ? "+" : "−"}${"xyz"[axes.forward]}`;
    const text = `→ +${"xyz"[axes.right]}    ↑ ${forward}    grid ${square}`;
    this.#labels.at(text, { x: 10, y: height - 21 }, "faint");
  }

  /** Returns the outlines of the shapes that are on the floor, or of those that are not.
   * @param {Box[]} boxes @param {boolean} isHere */
  #outlinesOf(boxes, isHere) {
    const { up } = this.#plan.axes;
    return boxes
      .filter(({ low, high }) => isOn(this.#floor, low[up], high[up]) === isHere)
      .map((box) => this.#plan.outlineOf(box));
  }

  /** @param {boolean} isHere */
  #zones(isHere) {
    const pen = this.#pen;
    for (const { boxes, isWater } of this.#view.zones) {
      for (const outline of this.#outlinesOf(boxes, isHere)) {
        pen.context.globalAlpha = 0.6;
        if (isHere) pen.polygon(outline, isWater ? "chosen" : "raised").fill();
        pen.context.globalAlpha = isHere ? 0.8 : FAINT_ALPHA;
        pen.polygon(outline, "faint", isHere ? 2 : 1).stroke();
      }
    }
  }

  /** @param {Marker} marker @param {boolean} isWanted */
  #routes({ path, play }, isWanted) {
    if (!play) return;
    const { context } = this.#pen;
    const chosen = this.#view.chosen?.path;
    const isChosen = chosen === path || chosen === `/emitter/${play.emitter}`;
    for (const { route, isReal } of play.sounds) {
      context.setLineDash(isReal ? [] : [4, 4]);
      for (let i = 1; i < route.length; i++) {
        const leg = route.slice(i - 1, i + 1);
        const isHere = leg.every((point) => isOn(this.#floor, point[this.#plan.axes.up]));
        const pixels = leg.map((point) => this.#plan.pixelOf(point));
        context.globalAlpha = isChosen ? 1 : isHere && isWanted ? 0.6 : FAINT_ALPHA / 2;
        this.#pen.path(pixels, colourOfSound(isReal), isChosen ? 2 : 1).stroke();
      }
    }
    context.setLineDash([]);
  }

  /** What comes first in the list is drawn on top. @param {Marker[]} inFull */
  #markers(inFull) {
    const { scene, chosen } = this.#view;
    const plan = this.#plan;
    const marks = new Marks(this.#pen, plan);
    const inSight = inFull.filter(
      (marker) => !marker.portal && marksOf(plan, marker).some((pixel) => plan.shows(pixel)),
    );
    const isInFull = new Set(inFull);
    this.#isCrowded = inSight.length > CROWD;
    for (const marker of scene.sorted.toReversed()) {
      const isFaint = !isInFull.has(marker);
      this.#pen.context.globalAlpha = isFaint ? FAINT_ALPHA : 1;
      const covered = marks.draw(marker, marker !== chosen && (this.#isCrowded || isFaint));
      if (!isFaint) this.#note(marker, covered);
    }
    this.#pen.context.globalAlpha = 1;
    if (chosen) this.#note(chosen, marks.highlight(chosen, scene.isConnected));
  }

  /** In a crowd, the few names that are written may cover specks.
   * @param {Marker} marker @param {Rectangle[]} covered */
  #note(marker, covered) {
    const { width, height } = this.#plan;
    const inSight = covered.filter(
      (r) => r.x < width && r.y < height && r.x > -r.width && r.y > -r.height,
    );
    const isMinor = marker.kind === "emitter" || marker.kind === "play";
    if (inSight.length === 0 || (this.#isCrowded && isMinor && marker !== this.#view.chosen))
      return;
    for (const rectangle of inSight) this.#labels.reserve(rectangle);
    if (!marker.portal || !this.#prominent.has(marker)) this.#prominent.set(marker, inSight[0]);
  }

  /** The chosen marker is named first, then listeners, rooms and the rest. */
  #names() {
    const { chosen, zones } = this.#view;
    const markers = [...this.#prominent.keys()].reverse().filter((marker) => marker !== chosen);
    if (chosen) this.#name(chosen);
    for (const marker of markers) if (marker.kind === "listener") this.#name(marker);
    for (const { name, boxes } of zones)
      this.#outlinesOf(boxes, true).some((outline) => this.#labels.within(name, outline, "faint"));
    for (const marker of markers) if (marker.kind !== "listener") this.#name(marker);
  }

  /** @param {Marker} marker */
  #name(marker) {
    const mark = this.#prominent.get(marker);
    const name = marker.kind === "listener" ? `listener ${marker.name}` : titleOf(marker);
    const colour = marker.portal
      ? "amber"
      : marker.play
        ? colourOfSound(marker.isSounding)
        : "text";
    if (mark) this.#labels.beside(name, mark, colour);
  }
}

/** @param {Pen} pen @param {View} view @param {Marker[]} found by the search */
export const paint = (pen, view, found) => new Picture(pen, view).paint(found);
