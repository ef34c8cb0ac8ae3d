// A mix, which opens to show its stages.

import { poll } from "../link/polling.js";
import { boundSlider, boundToggle, sliderRow } from "../widgets/bound.js";
import { Slot, button, element, nameTag } from "../widgets/dom.js";
import { markable } from "../widgets/marks.js";
import { isUserBusy, preservingFocus } from "../widgets/rebuild.js";

/** @import { Mix } from "../link/types.js" */
/** @import { Context } from "../main.js" */

/** No subscription tells that a stage has gone, so an open mix asks which it has. */
const POLL_MS = 400;

/** The names of the stages of each mix that is open. @type {Map<string, string[]>} */
const openMixes = new Map();

/** @param {Context} context @param {Mix} mix @param {string} name of the stage's control */
function stageRow(context, mix, name) {
  const listed = mix.stages.find((stage) => stage.name === name);
  const { range } = listed ?? context.project.controls.find((each) => each.name === name) ?? {};
  if (!range) return [];
  const binding = { address: `/mix/${mix.name}/stage/${name}`, label: `${mix.name} ${name}` };
  const root = sliderRow(name, boundSlider(context, { ...binding, range }));
  root.classList.toggle("added", !listed);
  root.title = listed ? "" : "A client has added this stage, so it cannot be saved.";
  return [root];
}

/** @param {Context} context @param {Mix} mix */
function stageList(context, mix) {
  const prefix = `/mix/${mix.name}/stage/`;
  const rows = new Slot(element("div", "stages")).until(context.signal);
  const names = () => openMixes.get(mix.name) ?? [];
  const show = () =>
    rows.fill((signal) => names().flatMap((name) => stageRow({ ...context, signal }, mix, name)));
  async function refresh() {
    const replies = await context.live.connection.ask([`${prefix}/*`], /^\/mix\//);
    if (!replies || context.signal.aborted || isUserBusy()) return;
    const addresses = replies.map(({ address }) => address).filter((a) => a.startsWith(prefix));
    const living = new Set(addresses.map((address) => address.slice(prefix.length)));
    const kept = names().filter((name) => living.has(name));
    if (kept.length === living.size && kept.length === names().length) return;
    openMixes.set(mix.name, [...new Set([...kept, ...living])]);
    preservingFocus(show);
  }
  show();
  poll(refresh, POLL_MS, context.signal);
  return [rows.root];
}

/** @param {Context} context @param {Mix} mix */
export function mixRow(context, mix) {
  const { name } = mix;
  const stages = new Slot(element("div")).until(context.signal);
  const flip = () => {
    const listed = mix.stages.map((stage) => stage.name);
    if (!openMixes.delete(name)) openMixes.set(name, listed);
    show();
  };
  const opener = button("", flip, { class: "opener", "aria-label": `Stages of ${name}` });
  const show = () => {
    opener.ariaExpanded = String(openMixes.has(name));
    stages.fill((signal) => (openMixes.has(name) ? stageList({ ...context, signal }, mix) : []));
  };
  const binding = { address: `/mix/${name}/active`, label: `Mix ${name} active` };
  const active = boundToggle(context, binding, "Active", "active");
  opener.append(markable(nameTag(name), `/mix/${name}`));
  show();
  return element("div", "entry", element("div", "inline", opener, active), stages.root);
}
