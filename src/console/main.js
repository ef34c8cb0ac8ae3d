// Puts the page together, and builds it again whenever the project's structure changes.

import { changesView } from "./changes/changes.js";
import { ChangeWatch } from "./changes/watch.js";
import { Live } from "./link/live.js";
import { fetchData } from "./link/polling.js";
import { mapView } from "./map/map.js";
import { mixerView } from "./mixer/mixer.js";
import { Peaks } from "./mixer/peaks.js";
import { showConnection, showRefusal } from "./page/connected.js";
import { Layout } from "./page/layout.js";
import { byId } from "./page/parts.js";
import { soloLamp } from "./page/solos.js";
import { Audition } from "./panels/audition.js";
import { controlsPanel } from "./panels/controls.js";
import { eventsPanel } from "./panels/events.js";
import { LogWatch, logView } from "./panels/log.js";
import { showStatistics } from "./panels/status.js";
import { History } from "./timeline/history.js";
import { timelineView } from "./timeline/timeline.js";
import { voicesView } from "./voices/voices.js";
import { Slot } from "./widgets/dom.js";
import { preservingFocus, untilIdle } from "./widgets/rebuild.js";
import { makeTabs } from "./widgets/tabs.js";

/** @import { Project } from "./link/types.js" */
/**
 * What each part of the page is built from.
 * @typedef {object} Context
 * @property {Live} live
 * @property {Project} project
 * @property {Audition} audition
 * @property {LogWatch} logWatch
 * @property {ChangeWatch} changeWatch
 * @property {History} history
 * @property {Peaks} peaks
 * @property {AbortSignal} signal aborted when the part goes
 */
/** @typedef {(context: Context) => Node[]} Builder */

const RETRY_MS = 1000;

/** @type {Record<string, Builder>} */
const VIEWS = {
  Mixer: mixerView,
  Voices: voicesView,
  Timeline: timelineView,
  Map: mapView,
  Changes: changesView,
  Log: logView,
};
/** These only show the past, which matters most when the daemon has gone. */
const OFFLINE_VIEWS = ["Timeline", "Log"];

const live = new Live({ change: followConnection, refusal: showRefusal });
const lasting = {
  live,
  audition: new Audition(live),
  logWatch: new LogWatch(() => live.connection.isOpen),
  changeWatch: new ChangeWatch(live),
  history: new History(),
  peaks: new Peaks(live),
};

/** @type {Project | null} */
let project = null;
let projectJson = "";
let fetches = 0;
let viewName =
  Object.keys(VIEWS).find((name) => location.hash === `#${name.toLowerCase()}`) ?? "Mixer";

/** Returns the function that builds the part. A hidden part is left empty.
 * @param {string} id @param {Builder} build */
function part(id, build) {
  const slot = new Slot(byId(id));
  return () =>
    slot.fill((signal) =>
      project && !slot.root.hidden ? build({ ...lasting, project, signal }) : [],
    );
}

/** @type {Builder} */
function buildView(context) {
  byId("view").toggleAttribute("data-live", !OFFLINE_VIEWS.includes(viewName));
  showConnection(live.connection.isOpen);
  return VIEWS[viewName](context);
}

/** @type {Record<string, () => void>} */
const parts = {
  view: part("view", buildView),
  events: part("events", eventsPanel),
  controls: part("controls", controlsPanel),
  solos: part("solos", soloLamp),
};
const layout = new Layout((id) => parts[id]());

async function loadProject() {
  const turn = ++fetches;
  const json = await fetchData("project");
  await untilIdle();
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
  lasting.peaks.follow(project.buses);
  preservingFocus(() => Object.values(parts).forEach((build) => build()));
}

/** @param {boolean} isOpen */
function followConnection(isOpen) {
  showConnection(isOpen);
  if (isOpen) loadProject();
  else lasting.history.interrupt();
}

/** @param {string} name */
function showView(name) {
  viewName = name;
  history.replaceState(null, "", `#${name.toLowerCase()}`);
  if (byId("view").hidden) layout.show("view");
  else parts.view();
}

/** @param {string} tab @param {EventTarget} source @param {() => number} count */
function showBadge(tab, source, count) {
  source.addEventListener("change", () => (byId(tab).dataset.badge = String(count() || "")));
}

makeTabs(byId("tabs"), byId("view"), Object.keys(VIEWS), viewName, showView);
showBadge("tab-log", lasting.logWatch, () => lasting.logWatch.log.mistakes.length);
showBadge("tab-changes", lasting.changeWatch, () => lasting.changeWatch.changes.length);
showStatistics(live, byId("statistics"));
live.watch("/on/reloaded", loadProject);
live.watch("/on/bank", loadProject);
live.watch("/trace", (args) => lasting.history.take(args));
byId("stop-all").addEventListener("click", () => live.send("/stop"));
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  layout.show("events");
  byId("events").querySelector("input")?.select();
});
