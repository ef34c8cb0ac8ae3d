// The map from above, with a list of all that is on it.

import { poll } from "../link/polling.js";
import { menu } from "../widgets/bound.js";
import { button, element } from "../widgets/dom.js";
import { List } from "../widgets/list.js";
import { ALL_FLOORS, floorsOf, isOn } from "./floors.js";
import { ZOOM_STEP, listenToGestures } from "./gestures.js";
import { inspect } from "./inspector.js";
import { Painter, isThingOn } from "./painter.js";
import { Plan } from "./plan.js";
import { Scene } from "./scene.js";

/** @import { Context } from "../main.js" */
/** @import { Thing } from "./scene.js" */

const POLL_MS = { places: 50, plays: 200 };
const KEYS = "Map. Arrows move what is chosen in the list, or the view. Plus and minus zoom.";

/** `plan` is null until the map has first been fitted to what is on it. */
const memory = { plan: /** @type {Plan | null} */ (null), floor: "", chosen: "" };

class MapView {
  #canvas = element("canvas", { role: "application", tabindex: 0, "aria-label": KEYS });
  #inspector = element("div", "inspector");
  #frame = 0;
  #context;
  #floors;
  #floorMenu;
  #painter;
  #list;
  #inspection;
  #inspected = "";

  /** @param {Context} context */
  constructor(context) {
    const { live, project, signal } = (this.#context = context);
    const plan = new Plan(project);
    if (memory.plan?.axes !== plan.axes || memory.plan.meter !== plan.meter) memory.plan = null;
    this.plan = memory.plan ?? plan;
    this.scene = new Scene(live, project.portals);
    this.#floors = floorsOf(project.zones, this.plan);
    const names = this.#floors.map(({ name }) => name).reverse();
    this.#floorMenu = menu("Floor", names, (name) => this.#showFloor(name), "All floors");
    this.#floorMenu.hidden = names.length < 2;
    this.#showFloor(names.includes(memory.floor) ? memory.floor : "");
    this.#painter = new Painter(this.#canvas, this.plan);
    this.#list = this.#makeList();
    this.#inspection = inspect(live, this);
    this.#inspector.append(...this.#inspection.nodes);
    listenToGestures(this.#canvas, this);
    const sizes = new ResizeObserver(this.redraw);
    sizes.observe(this.#canvas);
    signal.addEventListener("abort", () => sizes.disconnect());
    poll(() => this.#refresh(), POLL_MS.places, signal);
    poll(() => this.scene.refreshPlays(context.audition.emitter), POLL_MS.plays, signal);
  }

  get nodes() {
    /** @param {string} text @param {string} label @param {number} factor */
    const zoom = (text, label, factor) => {
      const press = () => {
        this.plan.magnify(factor);
        this.redraw();
      };
      return button(text, press, { class: "zoom", "aria-label": label });
    };
    const bar = element(
      "div",
      "bar",
      button("Add emitter", () => this.#addEmitter()),
      this.#floorMenu,
      button("Fit", () => this.#fit(), { class: "apart" }),
      zoom("−", "Zoom out", 1 / ZOOM_STEP),
      zoom("+", "Zoom in", ZOOM_STEP),
    );
    const things = element("div", "things", this.#list.root, this.#inspector);
    return [bar, element("div", "map", this.#canvas, things)];
  }

  chosen = () => this.scene.things.get(memory.chosen);

  reachable = () =>
    this.scene.sorted.filter(
      (thing) => thing.path === memory.chosen || isThingOn(thing, this.#floor, this.plan),
    );

  /** @param {Thing} [thing] */
  choose = (thing) => {
    memory.chosen = thing?.path ?? "";
    if (thing?.kind === "emitter") this.#context.audition.emitter = thing.name;
    this.redraw();
  };

  redraw = () => {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => {
      if (!this.#context.signal.aborted) this.#draw();
    });
  };

  get #floor() {
    return this.#floors.find(({ name }) => name === memory.floor) ?? ALL_FLOORS;
  }

  /** @returns {List<Thing>} */
  #makeList() {
    return new List({
      label: "Listeners, emitters and portals",
      cells: ["sign", "name", "faint"],
      keyOf: ({ path }) => path,
      describe: ({ kind, name, open = 0 }, row) => {
        row.dataset.kind = kind;
        const state = open === 0 ? "shut" : open === 1 ? "open" : "ajar";
        return ["", name, kind === "portal" ? state : kind];
      },
      choose: (thing) => {
        this.choose(thing);
        this.#bringIntoSight(thing);
      },
      activate: (thing) => (thing.portal ? this.scene.swing(thing) : this.#canvas.focus()),
      signal: this.#context.signal,
    });
  }

  async #refresh() {
    const { audition, signal } = this.#context;
    if (!(await this.scene.refresh()) || signal.aborted) return;
    if (audition.emitter && !this.scene.things.has(`/emitter/${audition.emitter}`))
      audition.emitter = "";
    if (!memory.plan) {
      this.#fit();
      this.#showFloorOf(this.scene.sorted[0]);
    }
    this.redraw();
  }

  #measure() {
    this.plan.width = this.#canvas.clientWidth || 1;
    this.plan.height = this.#canvas.clientHeight || 1;
  }

  #draw() {
    const chosen = this.chosen();
    this.#measure();
    if (memory.plan)
      this.#painter.paint(this.#context.project.zones, this.scene, this.#floor, chosen);
    this.#list.show(this.scene.sorted);
    this.#list.mark(memory.chosen);
    if (this.#inspected !== (chosen?.path ?? "")) {
      this.#inspected = chosen?.path ?? "";
      this.#inspection = inspect(this.#context.live, this, chosen);
      this.#inspector.replaceChildren(...this.#inspection.nodes);
    }
    if (chosen) this.#inspection.show(chosen);
  }

  /** With zones, an emitter that is far away does not shrink them to nothing. */
  #fit() {
    const boxes = this.#context.project.zones.flatMap((zone) => zone.boxes);
    const things = this.scene.sorted.filter(({ kind }) => boxes.length === 0 || kind !== "emitter");
    const points = [
      ...boxes.flatMap(({ low, high }) => [low, high]),
      ...things.flatMap((thing) => thing.points),
    ];
    this.#measure();
    this.plan.fit(points.length > 0 ? points : [[0, 0, 0]]);
    memory.plan = this.plan;
    this.redraw();
  }

  /** @param {string} name */
  #showFloor(name) {
    this.#floorMenu.value = memory.floor = name;
    this.redraw();
  }

  /** @param {Thing} [thing] */
  #showFloorOf(thing) {
    const height = thing?.points[0][this.plan.axes.up] ?? 0;
    this.#showFloor(this.#floors.find((floor) => isOn(floor, height))?.name ?? "");
  }

  /** @param {Thing} thing */
  #bringIntoSight(thing) {
    const { plan } = this;
    const { x, y } = plan.pixelOf(thing.points[0]);
    if (x < 0 || y < 0 || x > plan.width || y > plan.height) plan.centre = thing.points[0];
    if (!isThingOn(thing, this.#floor, plan)) this.#showFloorOf(thing);
  }

  /** A little above the middle of the view, where the listener often is, and a metre off the floor. */
  #addEmitter() {
    const { plan } = this;
    const point = plan.shifted(plan.centre, 0, -plan.height / 8);
    point[plan.axes.up] = this.#floors.length > 0 ? this.#floor.ground + plan.meter : 0;
    this.choose(this.scene.addEmitter(point));
  }
}

/** @param {Context} context */
export const mapView = (context) => new MapView(context).nodes;
