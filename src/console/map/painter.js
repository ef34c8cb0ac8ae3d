// Draws the map. What is on another floor shows faintly.

import { writeNumber } from "../widgets/ranges.js";
import { isOn } from "./floors.js";

/** @import { Zone } from "../link/types.js" */
/** @import { Floor } from "./floors.js" */
/** @import { Pixel, Plan } from "./plan.js" */
/** @import { Route, Scene, Marker } from "./scene.js" */

const GRID_PIXELS = 36;
const ELSEWHERE_ALPHA = 0.28;
const LEAST_PORTAL_PIXELS = 8;
/** With more markers in sight, their names would only hide each other. */
const MOST_LABELS = 80;

/** Tells whether a marker is on the floor. A hatch between two floors is on both.
 * @param {Marker} marker @param {Floor} floor @param {Plan} plan */
export function isMarkerOn({ portal, points }, floor, { axes: { up }, meter }) {
  if (!portal) return points.some((point) => isOn(floor, point[up]));
  const { low, high } = portal.box;
  const reach = low[up] === high[up] ? meter / 100 : 0;
  return isOn(floor, low[up] - reach, high[up] + reach);
}

export class Painter {
  #context;
  #plan;
  #style = getComputedStyle(document.documentElement);
  /** @type {Map<string, string>} */
  #colours = new Map();

  /** @param {HTMLCanvasElement} canvas @param {Plan} plan */
  constructor(canvas, plan) {
    this.#context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.#plan = plan;
  }

  /** @param {Zone[]} zones @param {Scene} scene @param {Floor} floor @param {Marker} [chosen] */
  paint(zones, scene, floor, chosen) {
    const context = this.#context;
    const plan = this.#plan;
    context.canvas.width = Math.round(plan.width * devicePixelRatio);
    context.canvas.height = Math.round(plan.height * devicePixelRatio);
    context.scale(devicePixelRatio, devicePixelRatio);
    context.font = `11px ${getComputedStyle(context.canvas).fontFamily}`;
    context.lineJoin = "round";
    this.#grid();
    for (const isHere of [false, true]) for (const zone of zones) this.#zone(zone, floor, isHere);
    for (const route of scene.routes)
      this.#route(route, floor, chosen?.path === `/emitter/${route.emitter}`);
    const inSight = scene.sorted.filter((marker) => this.#isVisible(marker)).reverse();
    for (const marker of inSight) {
      const isHere = isMarkerOn(marker, floor, plan);
      const isChosen = marker.path === chosen?.path;
      context.globalAlpha = isHere || isChosen ? 1 : ELSEWHERE_ALPHA;
      this.#marker(marker, scene, isChosen, isChosen || (isHere && inSight.length <= MOST_LABELS));
    }
    context.globalAlpha = 1;
    this.#legend();
  }

  /** @param {string} name in the style sheet's palette @param {number} [width] of lines */
  #use(name, width = 1) {
    const colour = this.#colours.get(name) ?? this.#style.getPropertyValue(`--${name}`);
    this.#colours.set(name, colour);
    this.#context.fillStyle = this.#context.strokeStyle = colour;
    this.#context.lineWidth = width;
    this.#context.beginPath();
  }

  /** @param {Marker} marker */
  #isVisible({ points, portal }) {
    const plan = this.#plan;
    return (portal ? [portal.box] : points.map((point) => ({ low: point, high: point })))
      .map((box) => plan.rectangleOf(box))
      .some((r) => r.x < plan.width && r.y < plan.height && r.x > -r.width && r.y > -r.height);
  }

  #grid() {
    const plan = this.#plan;
    const gap = plan.roundLength(GRID_PIXELS) * plan.zoom;
    const origin = plan.pixelOf([0, 0, 0]);
    this.#use("panel");
    for (let x = origin.x % gap; x < plan.width; x += gap)
      this.#context.fillRect(Math.round(x), 0, 1, plan.height);
    for (let y = origin.y % gap; y < plan.height; y += gap)
      this.#context.fillRect(0, Math.round(y), plan.width, 1);
  }

  #legend() {
    const { axes, height } = this.#plan;
    const square = writeNumber(this.#plan.roundLength(GRID_PIXELS));
    const forward = `${axes.sign > 0 ? "+" : "−"}${"xyz"[axes.forward]}`;
    this.#use("faint");
    this.#context.textAlign = "left";
    this.#context.fillText(
      `→ +${"xyz"[axes.right]}    ↑ ${forward}    grid ${square}`,
      10,
      height - 10,
    );
  }

  /** Draws those of a zone's boxes that are on the floor, or those that are not.
   * @param {Zone} zone @param {Floor} floor @param {boolean} isHere */
  #zone({ name, boxes, isWater }, floor, isHere) {
    const context = this.#context;
    const { up } = this.#plan.axes;
    const outlines = boxes
      .filter(({ low, high }) => isOn(floor, low[up], high[up]) === isHere)
      .map((box) => this.#plan.outlineOf(box));
    for (const outline of outlines) {
      context.globalAlpha = isHere ? 0.6 : 0;
      this.#polygon(outline, isWater ? "chosen" : "raised").fill();
      context.globalAlpha = isHere ? 0.8 : ELSEWHERE_ALPHA;
      this.#polygon(outline, "faint", isHere ? 2 : 1).stroke();
    }
    context.globalAlpha = 1;
    const [first] = outlines;
    if (!isHere || !first) return;
    const corner = first.reduce((best, each) => (each.x + each.y < best.x + best.y ? each : best));
    const width = Math.max(...first.map(({ x }) => x)) - corner.x;
    if (width > context.measureText(name).width + 12)
      context.fillText(name, corner.x + 8, corner.y + 17);
  }

  /** @param {Pixel[]} corners @param {string} colour @param {number} [width] of lines */
  #polygon(corners, colour, width) {
    this.#use(colour, width);
    for (const { x, y } of corners) this.#context.lineTo(x, y);
    this.#context.closePath();
    return this.#context;
  }

  /** A play with no emitter is marked here, by its event.
   * @param {Route} route @param {Floor} floor @param {boolean} isChosen */
  #route({ event, emitter, points, isReal }, floor, isChosen) {
    const context = this.#context;
    const colour = isReal ? "green" : "faint";
    const pixels = points.map((point) => this.#plan.pixelOf(point));
    const isHere = points.map((point) => isOn(floor, point[this.#plan.axes.up]));
    context.setLineDash(isReal ? [] : [4, 4]);
    for (let i = 1; i < pixels.length; i++) {
      context.globalAlpha = isChosen ? 1 : isHere[i - 1] && isHere[i] ? 0.7 : ELSEWHERE_ALPHA;
      this.#use(colour, isChosen ? 2 : 1.25);
      for (const { x, y } of [pixels[i - 1], pixels[i]]) context.lineTo(x, y);
      context.stroke();
    }
    context.setLineDash([]);
    if (emitter) return;
    context.globalAlpha = isHere[0] ? 1 : ELSEWHERE_ALPHA;
    this.#circle(pixels[0], 3, colour).fill();
    this.#label(event, pixels[0].x, pixels[0].y - 10, colour);
  }

  /** @param {Marker} marker @param {Scene} scene @param {boolean} isChosen @param {boolean} isNamed */
  #marker(marker, scene, isChosen, isNamed) {
    const pixels = marker.points.map((point) => this.#plan.pixelOf(point));
    for (const pixel of pixels) {
      if (marker.kind === "portal") this.#portal(marker);
      else if (marker.kind === "listener") this.#listener(marker, pixel);
      else this.#emitter(pixel, scene.sounding.has(marker.name), isNamed);
      if (isChosen) this.#circle(pixel, 14, "text").stroke();
    }
    if (!isNamed) return;
    const name = marker.kind === "listener" ? `listener ${marker.name}` : marker.name;
    const [{ x, y }] = pixels;
    const reach = marker.portal ? this.#plan.rectangleOf(marker.portal.box).height / 2 : 0;
    this.#label(name, x, y + Math.max(reach, 13) + 14, marker.portal ? "amber" : "text");
  }

  /** @param {string} text @param {number} x @param {number} y @param {string} colour */
  #label(text, x, y, colour) {
    this.#context.textAlign = "center";
    this.#use("well", 3);
    this.#context.strokeText(text, x, y);
    this.#use(colour);
    this.#context.fillText(text, x, y);
  }

  /** @param {Pixel} centre @param {number} radius @param {string} colour */
  #circle({ x, y }, radius, colour) {
    this.#use(colour, 1.5);
    this.#context.arc(x, y, radius, 0, 2 * Math.PI);
    return this.#context;
  }

  /** @param {Pixel} pixel @param {boolean} isSounding @param {boolean} hasRoom */
  #emitter(pixel, isSounding, hasRoom) {
    const colour = isSounding ? "green" : "faint";
    if (!hasRoom) {
      this.#use(colour);
      this.#context.fillRect(pixel.x - 2, pixel.y - 2, 4, 4);
      return;
    }
    this.#circle(pixel, 5, colour).fill();
    if (isSounding) this.#circle(pixel, 9, colour).stroke();
  }

  /** @param {Marker} listener @param {Pixel} pixel */
  #listener({ forward = [0, 0, 0] }, pixel) {
    const { axes } = this.#plan;
    const angle = Math.atan2(-forward[axes.forward] * axes.sign, forward[axes.right]);
    this.#use("accent");
    this.#context.arc(pixel.x, pixel.y, 7, angle + 1, angle - 1);
    this.#context.lineTo(pixel.x + 15 * Math.cos(angle), pixel.y + 15 * Math.sin(angle));
    this.#context.fill();
  }

  /** Draws a gap in the wall, and a leaf that covers as much of it as is shut.
   * @param {Marker} marker */
  #portal({ portal, open = 1 }) {
    if (!portal) return;
    const [a, b, c] = this.#plan.outlineOf(portal.box);
    const sides = [Math.hypot(b.x - a.x, b.y - a.y), Math.hypot(c.x - b.x, c.y - b.y)];
    const [width, height] = sides.map((side) => Math.max(side, LEAST_PORTAL_PIXELS));
    const [x, y] = [-width / 2, -height / 2];
    // A flat portal has one side of no length, so the longer gives the angle.
    const angle =
      sides[0] >= sides[1] ? Math.atan2(b.y - a.y, b.x - a.x) : Math.atan2(b.x - c.x, c.y - b.y);
    this.#context.save();
    this.#context.translate((a.x + c.x) / 2, (a.y + c.y) / 2);
    this.#context.rotate(angle);
    this.#use("well");
    this.#context.fillRect(x, y, width, height);
    this.#use("amber");
    this.#context.strokeRect(x, y, width, height);
    if (width >= height) this.#context.fillRect(x, y, width * (1 - open), height);
    else this.#context.fillRect(x, y, width, height * (1 - open));
    this.#context.restore();
  }
}
