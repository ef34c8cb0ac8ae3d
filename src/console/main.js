// Puts the page together, and builds it again whenever the project's structure changes.

import { Live } from "./link/live.js";
import { fetchData } from "./link/polling.js";
import { mapView } from "./map/map.js";
import { mixerView } from "./mixer/mixer.js";
import { Audition } from "./panels/audition.js";
import { controlsPanel } from "./panels/controls.js";
import { eventsPanel } from "./panels/events.js";
import { LogWatch, logView } from "./panels/log.js";
import { showStatistics } from "./panels/status.js";
import { voicesView } from "./voices/voices.js";
import { Slot, setText } from "./widgets/dom.js";
import { untilNoDrag, preservingFocus } from "./widgets/rebuild.js";
import { makeTabs } from "./widgets/tabs.js";

/** @import { Project } from "./link/types.js" */
/**
 * What each part of the page is built from.
 * @typedef {object} Context
 * @property {Live} live
 * @property {Project} project
 * @property {Audition} audition
 * @property {LogWatch} logWatch
 * @property {AbortSignal} signal aborted when the part goes
 */
/** @typedef {(context: Context) => Node[]} Builder */

const REFUSAL_MS = 6000;
const RETRY_MS = 1000;

/** @type {Record<string, Builder>} */
const VIEWS = { Mixer: mixerView, Voices: voicesView, Map: mapView, Log: logView };

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const live = new Live({ change: showConnection, refusal: showRefusal });
const audition = new Audition(live);
const logWatch = new LogWatch(() => live.connection.isOpen);

/** @type {Project | null} */
let project = null;
let projectJson = "";
let fetches = 0;
let refusalTimer = 0;
let viewName = Object.keys(VIEWS).find((name) => location.hash === `#${name.toLowerCase()}`);

/** Returns the function that builds the part. A hidden part is left empty.
 * @param {string} id @param {Builder} build */
function part(id, build) {
  const slot = new Slot(byId(id));
  return () =>
    slot.fill((signal) =>
      project && !slot.root.hidden ? build({ live, project, audition, logWatch, signal }) : [],
    );
}

/** @param {string} id @param {Builder} build @param {number} leastWidth at which it starts open */
function sidebar(id, build, leastWidth) {
  const rebuild = part(id, build);
  const toggle = byId(`${id}-toggle`);
  /** @param {boolean} isOpen */
  const show = (isOpen) => {
    byId(id).hidden = !isOpen;
    toggle.ariaExpanded = String(isOpen);
    rebuild();
  };
  toggle.addEventListener("click", () => show(byId(id).hidden));
  show(innerWidth >= leastWidth);
  return rebuild;
}

const buildView = part("view", (context) => VIEWS[viewName ?? "Mixer"](context));
const parts = [
  buildView,
  sidebar("events", eventsPanel, 700),
  sidebar("controls", controlsPanel, 1300),
];

async function loadProject() {
  const turn = ++fetches;
  const json = await fetchData("project");
  await untilNoDrag();
  if (turn !== fetches || json === projectJson) return;
  if (json === null) {
    if (live.connection.isOpen) setTimeout(loadProject, RETRY_MS);
    return;
  }
  projectJson = json;
  project = /** @type {Project} */ (JSON.parse(json));
  const name = project.path.replace(/\/+(foley\.yaml)?$/, "").replace(/.*\//s, "");
  byId("project").textContent = name;
  byId("project").title = project.path;
  document.title = `${name} – foleyd`;
  preservingFocus(() => parts.forEach((build) => build()));
}

/** @param {boolean} isOpen */
function showConnection(isOpen) {
  setText(byId("connection"), isOpen ? "Connected" : "Reconnecting…");
  document.body.classList.toggle("connected", isOpen);
  if (isOpen) loadProject();
}

/** @param {string} text */
function showRefusal(text) {
  byId("refusal").textContent = text;
  clearTimeout(refusalTimer);
  refusalTimer = setTimeout(() => byId("refusal").replaceChildren(), REFUSAL_MS);
}

makeTabs(byId("tabs"), byId("view"), Object.keys(VIEWS), viewName ?? "Mixer", (name) => {
  viewName = name;
  history.replaceState(null, "", `#${name.toLowerCase()}`);
  buildView();
});
showStatistics(live, byId("statistics"));
live.watch("/on/reloaded", loadProject);
live.watch("/on/bank", loadProject);
byId("stop-all").addEventListener("click", () => live.send("/stop"));
logWatch.addEventListener("change", () => {
  const { length } = logWatch.log.mistakes;
  byId("tab-log").dataset.badge = length > 0 ? String(length) : "";
});
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  if (byId("events").hidden) byId("events-toggle").click();
  byId("events").querySelector("input")?.select();
});
