// The map from above, with a list of all that is on it.

import { poll } from "../link/polling.js";
import { menu } from "../widgets/bound.js";
import { button, element } from "../widgets/dom.js";
import { List } from "../widgets/list.js";
import { ALL_FLOORS, floorsOf, isOn } from "./floors.js";
import { ZOOM_STEP, listenToGestures } from "./gestures.js";
import { inspect } from "./inspector.js";
import { Painter, isMarkerOn } from "./painter.js";
import { Plan } from "./plan.js";
import { Scene } from "./scene.js";

/** @import { Context } from "../main.js" */
/** @import { Marker } from "./scene.js" */

const POLL_MS = { places: 50, plays: 200 };
const KEYS = "Map. Arrows move what is chosen in the list, or the view. Plus and minus zoom.";

/** `plan` is null until the map has first been fitted to what is on it. */
const viewState = { plan: /** @type {Plan | null} */ (null), floor: "", chosen: "" };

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
    if (viewState.plan?.axes !== plan.axes || viewState.plan.meter !== plan.meter)
      viewState.plan = null;
    this.plan = viewState.plan ?? plan;
    this.scene = new Scene(live, project.portals);
    this.#floors = floorsOf(project.zones, this.plan);
    const names = this.#floors.map(({ name }) => name).reverse();
    this.#floorMenu = menu("Floor", names, (name) => this.#showFloor(name), "All floors");
    this.#floorMenu.hidden = names.length < 2;
    this.#showFloor(names.includes(viewState.floor) ? viewState.floor : "");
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
    const markers = element("div", "markers", this.#list.root, this.#inspector);
    return [bar, element("div", "map", this.#canvas, markers)];
  }

  chosen = () => this.scene.markers.get(viewState.chosen);

  reachable = () =>
    this.scene.sorted.filter(
      (marker) => marker.path === viewState.chosen || isMarkerOn(marker, this.#floor, this.plan),
    );

  /** @param {Marker} [marker] */
  choose = (marker) => {
    viewState.chosen = marker?.path ?? "";
    if (marker?.kind === "emitter") this.#context.audition.emitter = marker.name;
    this.redraw();
  };

  redraw = () => {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => {
      if (!this.#context.signal.aborted) this.#draw();
    });
  };

  get #floor() {
    return this.#floors.find(({ name }) => name === viewState.floor) ?? ALL_FLOORS;
  }

  /** @returns {List<Marker>} */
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
      choose: (marker) => {
        this.choose(marker);
        this.#bringIntoView(marker);
      },
      activate: (marker) => (marker.portal ? this.scene.swing(marker) : this.#canvas.focus()),
      signal: this.#context.signal,
    });
  }

  async #refresh() {
    const { audition, signal } = this.#context;
    if (!(await this.scene.refresh()) || signal.aborted) return;
    if (audition.emitter && !this.scene.markers.has(`/emitter/${audition.emitter}`))
      audition.emitter = "";
    if (!viewState.plan) {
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
    if (viewState.plan)
      this.#painter.paint(this.#context.project.zones, this.scene, this.#floor, chosen);
    this.#list.show(this.scene.sorted);
    this.#list.mark(viewState.chosen);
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
    const markers = this.scene.sorted.filter(
      ({ kind }) => boxes.length === 0 || kind !== "emitter",
    );
    const points = [
      ...boxes.flatMap(({ low, high }) => [low, high]),
      ...markers.flatMap((marker) => marker.points),
    ];
    this.#measure();
    this.plan.fit(points.length > 0 ? points : [[0, 0, 0]]);
    viewState.plan = this.plan;
    this.redraw();
  }

  /** @param {string} name */
  #showFloor(name) {
    this.#floorMenu.value = viewState.floor = name;
    this.redraw();
  }

  /** @param {Marker} [marker] */
  #showFloorOf(marker) {
    const height = marker?.points[0][this.plan.axes.up] ?? 0;
    this.#showFloor(this.#floors.find((floor) => isOn(floor, height))?.name ?? "");
  }

  /** @param {Marker} marker */
  #bringIntoView(marker) {
    const { plan } = this;
    const { x, y } = plan.pixelOf(marker.points[0]);
    if (x < 0 || y < 0 || x > plan.width || y > plan.height) plan.centre = marker.points[0];
    if (!isMarkerOn(marker, this.#floor, plan)) this.#showFloorOf(marker);
  }

  /** Adds an emitter a metre off the floor, and a little above the middle of the view, where the
   * listener often is. */
  #addEmitter() {
    const { plan } = this;
    const point = plan.shifted(plan.centre, 0, -plan.height / 8);
    point[plan.axes.up] = this.#floors.length > 0 ? this.#floor.ground + plan.meter : 0;
    this.choose(this.scene.addEmitter(point));
  }
}

/** @param {Context} context */
export const mapView = (context) => new MapView(context).nodes;
