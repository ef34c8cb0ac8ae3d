// What the user sees of the scene, and has chosen in it. It outlasts the page's rebuilding.

import { matcher } from "../widgets/search.js";
import { Floors, isMarkerOn } from "./floors.js";
import { facing } from "./heading.js";
import { Plan } from "./plan.js";
import { Scene } from "./scene.js";

/** @import { Context } from "../main.js" */
/** @import { Point } from "../link/types.js" */
/** @import { Marker } from "./listing.js" */

/** @type {View | undefined} */
let onlyView;

/** Returns the view, set to the context's project. @param {Context} context */
export const viewOf = (context) => (onlyView ??= new View(context)).adopt(context);

/** Tests use this to find where on the canvas a point is. */
export const currentView = () => onlyView;

export class View {
  /** A height on the floor that is shown, or null for all floors. @type {number | null} */
  height = null;
  isFollowing = false;
  isFitted = false;
  query = "";
  /** Whoever shows the view sets this. */
  redraw = () => {};
  #chosenPath = "";
  #audition;

  /** @param {Context} context */
  constructor({ live, project, audition }) {
    this.#audition = audition;
    this.scene = new Scene(live);
    this.plan = new Plan(project);
    this.zones = project.zones;
    this.floors = new Floors(this.zones, this.plan);
  }

  /** The map is fitted again only if its axes or its units have changed.
   * @param {Context} context */
  adopt({ project }) {
    const plan = new Plan(project);
    if (this.plan.axes !== plan.axes || this.plan.meter !== plan.meter) {
      this.plan = plan;
      this.isFitted = false;
    }
    this.zones = project.zones;
    this.floors = new Floors(this.zones, this.plan);
    this.scene.setPortals(project.portals);
    return this;
  }

  get floor() {
    return this.floors.at(this.height);
  }

  get chosen() {
    return this.scene.markers.get(this.#chosenPath);
  }

  /** The markers that the search finds. A play is also found by its event and its emitter. */
  get found() {
    if (!this.query.trim()) return this.scene.sorted;
    const matches = matcher(this.query);
    return this.scene.sorted.filter(({ name, play }) =>
      matches(play ? `${name} ${play.event} ${play.emitter}` : name),
    );
  }

  /** Tells whether a marker can be picked, and is drawn in full. @param {Marker} marker */
  isInReach(marker) {
    return marker.path === this.#chosenPath || isMarkerOn(marker, this.floor, this.plan);
  }

  /** @param {Marker} [marker] */
  choose(marker) {
    this.#chosenPath = marker?.path ?? "";
    if (marker?.kind === "emitter") this.#audition.emitter = marker.name;
    this.redraw();
  }

  /** Chooses a marker, and goes to it if it is out of sight. @param {Marker} marker */
  reveal(marker) {
    const { plan } = this;
    const [point] = marker.points;
    this.choose(marker);
    if (!point) return;
    const isInSight = plan.shows(plan.pixelOf(point));
    const isOnFloor = isMarkerOn(marker, this.floor, plan);
    if (!isInSight) plan.centre = point;
    if (!isOnFloor) this.height = point[plan.axes.up];
    this.isFollowing &&= marker.kind === "listener" || (isInSight && isOnFloor);
  }

  /** @param {number} x @param {number} y */
  pan(x, y) {
    this.isFollowing = false;
    this.plan.pan(x, y);
  }

  /** @param {string} name of a floor, or "" for all */
  showFloor(name) {
    this.height = this.floors.all.find((floor) => floor.name === name)?.ground ?? null;
    this.isFollowing = false;
  }

  /** With zones, a sound that is far away does not shrink them to nothing. */
  fit() {
    const boxes = this.zones.flatMap((zone) => zone.boxes);
    const markers = this.scene.sorted.filter(
      ({ kind }) => boxes.length === 0 || kind === "listener" || kind === "portal",
    );
    const points = [
      ...boxes.flatMap(({ low, high }) => [low, high]),
      ...markers.flatMap((marker) => marker.points),
    ];
    this.plan.fit(points.length > 0 ? points : [[0, 0, 0]]);
    this.isFollowing = false;
  }

  /** Fits a new map, and keeps up with the chosen listener, or else with the first. The ground
   * stands still under a finger. */
  track() {
    const { chosen, plan, scene } = this;
    const [point] = (chosen?.kind === "listener" ? chosen : scene.sorted[0])?.points ?? [];
    const follows = this.isFollowing && scene.held.size === 0;
    if (!point || (this.isFitted && !follows)) return;
    if (this.isFitted) plan.centre = point;
    else this.fit();
    this.height = point[plan.axes.up];
    this.isFitted = true;
  }

  /** Moves a marker so many pixels from a point. An emitter's several positions stay level.
   * @param {Marker} marker @param {Point} from @param {number} x @param {number} y */
  shift(marker, from, x, y) {
    const to = this.plan.shifted(from, x, y);
    this.scene.move(marker, marker.points.length > 1 ? to : this.floors.walk(from, to));
  }

  /** Adds an emitter a little above the middle of the view, where the listener often is. */
  addEmitter() {
    const { plan } = this;
    const point = this.floors.place(plan.shifted(plan.centre, 0, -plan.height / 8), this.floor);
    const marker = this.scene.addEmitter(point, facing(plan, 0));
    if (marker) this.choose(marker);
  }
}
