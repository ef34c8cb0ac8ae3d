// The voices, real and virtual.

import { pairsOf } from "../link/osc.js";
import { poll } from "../link/polling.js";
import { menu } from "../widgets/bound.js";
import { Slot, button, element, place, setText } from "../widgets/dom.js";
import { List } from "../widgets/list.js";
import { shareOfLevel, writeLevel, writeNumber } from "../widgets/ranges.js";
import { byName, matcher, searchBox, tally } from "../widgets/search.js";
import { REASONS, spoken } from "./states.js";
import { whyPanel } from "./why.js";

/** @import { Argument } from "../link/osc.js" */
/** @import { Context } from "../main.js" */
/** @typedef {Record<string, Argument>} Voice */

const POLL_MS = 200;
const NO_VOICE = { clip: "", level: -96, time: 0, length: 0, spatial: 0, distance: 0 };

/** @type {{key: string, kind: string, write?: (voice: Voice) => string}[]} */
const COLUMNS = [
  { key: "event", kind: "name event" },
  { key: "play", kind: "name faint" },
  { key: "clip", kind: "name faint", write: ({ clip }) => String(clip).replace(/.*\//s, "") },
  { key: "bus", kind: "name faint" },
  { key: "state", kind: "name state", write: ({ state }) => spoken(String(state)) },
  { key: "level", kind: "number level", write: ({ level }) => writeLevel(+level) },
  { key: "time", kind: "number time", write: ({ time }) => (+time).toFixed(1) },
  {
    key: "distance",
    kind: "number",
    write: ({ spatial, distance }) => (spatial ? writeNumber(+distance, 3) : ""),
  },
];

const viewState = { query: "", only: "", sortBy: "id", direction: 1 };

/** A play that is loading or queued may have no voice yet, so it gets a row of its own.
 * @param {Voice[]} plays @returns {Voice[]} */
const voicelessRows = (plays) =>
  plays
    .filter(({ state, voices }) => (state === "loading" || state === "queued") && !voices)
    .map((play) => ({ ...NO_VOICE, ...play, id: `play ${play.play}` }));

/** @param {Voice[]} voices */
function arrange(voices) {
  const { query, only, sortBy, direction } = viewState;
  const matches = matcher(query);
  /** @type {(a: Argument, b: Argument) => number} */
  const compare = (a, b) =>
    typeof a === "number" && typeof b === "number" ? a - b : byName(String(a), String(b));
  return voices
    .filter(({ state }) => !only || (state === "real") === (only === "real"))
    .filter((v) => matches(`${v.event} ${v.play} ${v.clip} ${v.bus} ${spoken(String(v.state))}`))
    .sort((a, b) => direction * compare(a[sortBy], b[sortBy]) || compare(a.id, b.id));
}

/** @param {Voice} voice @param {HTMLElement} row */
function describe(voice, row) {
  row.classList.toggle("virtual", voice.state !== "real");
  row.title = REASONS[voice.state] ?? "";
  place(row, "level", shareOfLevel(+voice.level) / shareOfLevel(0));
  place(row, "time", +voice.time / +voice.length || 0);
  return COLUMNS.map(({ key, write }) => write?.(voice) ?? String(voice[key]));
}

/** @param {() => void} change */
function columnHeads(change) {
  const heads = COLUMNS.map(({ key, kind }) => {
    const sort = () => {
      viewState.direction = viewState.sortBy === key ? -viewState.direction : 1;
      viewState.sortBy = key;
      mark();
      change();
    };
    return button(key, sort, { class: kind.split(" ")[0], "aria-label": `Sort by ${key}` });
  });
  const mark = () =>
    heads.forEach((head, i) => {
      head.ariaPressed = String(COLUMNS[i].key === viewState.sortBy);
      head.classList.toggle("falling", viewState.direction < 0);
    });
  mark();
  return element("div", "heads", ...heads);
}

/** @param {Context} context */
export function voicesView({ live, signal }) {
  /** @type {Voice[]} */
  let voices = [];
  const count = element("span", "count");
  const why = new Slot(element("section", { class: "why", "aria-label": "Why" })).until(signal);
  why.fill(() => [element("p", "empty", "Choose a voice to see all that changes its level.")]);

  /** @type {List<Voice>} */
  const list = new List({
    label: "Voices",
    cells: COLUMNS.map(({ kind }) => kind),
    keyOf: ({ id }) => id,
    describe,
    choose: ({ play, event }) =>
      why.fill((signal) => whyPanel({ live, signal }, { play: `${play}`, event: `${event}` })),
    signal,
  });

  function show() {
    const shown = arrange(voices);
    list.show(shown);
    setText(count, tally(shown.length, voices.length));
  }

  const isFrozen = () => freeze.ariaPressed === "true";
  const freeze = button("Freeze", () => (freeze.ariaPressed = String(!isFrozen())), {
    "aria-pressed": "false",
  });
  const chooseKind = (/** @type {string} */ kind) => {
    viewState.only = kind;
    show();
  };
  const only = menu("Which voices", ["real", "virtual"], chooseKind, "all");
  only.value = viewState.only;

  // The plays are listed only for those that are loading or queued. None is loading before the
  // first wait.
  let hasWaits = false;
  let hasQueued = false;
  live.watch("/stat/waits", ([waits]) => (hasWaits = +waits > 0), signal);

  async function refresh() {
    const queries = ["/group/*/queued", "/voices", ...(hasWaits || hasQueued ? ["/plays"] : [])];
    const wanted = /^\/(voice|playing|group\/.*)$/;
    const replies = !isFrozen() && (await live.connection.ask(queries, wanted));
    // Rows stand still under a pressed button, so that the click lands on the voice that was meant.
    if (!replies || isFrozen() || list.root.matches(":active")) return;
    hasQueued = replies.some(({ address, args }) => address.startsWith("/group/") && +args[0] > 0);
    const listed = (/** @type {string} */ address) =>
      replies.filter((reply) => reply.address === address).map(pairsOf);
    voices = [...listed("/voice"), ...voicelessRows(listed("/playing"))];
    show();
  }
  poll(refresh, POLL_MS, signal);

  const bar = element(
    "div",
    "bar",
    searchBox("Search voices", viewState, show),
    only,
    freeze,
    count,
  );
  return [bar, element("div", "voices", columnHeads(show), list.root), why.root];
}
