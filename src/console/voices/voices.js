// The voices, real and virtual.

import { poll } from "../link/polling.js";
import { menu } from "../widgets/bound.js";
import { Slot, button, element, place, setText } from "../widgets/dom.js";
import { List } from "../widgets/list.js";
import { shareOfLevel, writeLevel, writeNumber } from "../widgets/ranges.js";
import { byName, matcher, searchBox, tally } from "../widgets/search.js";
import { listVoices } from "./listing.js";
import { REASONS, spoken } from "./states.js";
import { whyPanel } from "./why.js";

/** @import { Argument } from "../link/osc.js" */
/** @import { Context } from "../main.js" */
/** @import { Voice } from "./listing.js" */
/** @import { Choice } from "./why.js" */

const POLL_MS = 200;

/** @type {{key: string, kind: string, write?: (voice: Voice) => string}[]} */
const COLUMNS = [
  { key: "event", kind: "name event" },
  { key: "play", kind: "name faint" },
  { key: "emitter", kind: "name faint" },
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

const viewState = {
  query: "",
  only: "",
  sortBy: "id",
  direction: 1,
  isFrozen: false,
  voices: /** @type {Voice[]} */ ([]),
  choice: /** @type {Choice | null} */ (null),
};

/** @param {Voice} voice */
const wordsOf = ({ event, play, emitter, clip, bus, state }) =>
  `${event} ${play} ${emitter} ${clip} ${bus} ${spoken(String(state))}`;

/** @param {Voice[]} voices */
function arrange(voices) {
  const { query, only, sortBy, direction } = viewState;
  const matches = matcher(query);
  /** @type {(a: Argument, b: Argument) => number} */
  const compare = (a, b) =>
    typeof a === "number" && typeof b === "number" ? a - b : byName(String(a), String(b));
  return voices
    .filter(({ state }) => !only || (state === "real") === (only === "real"))
    .filter((voice) => matches(wordsOf(voice)))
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
export function voicesView(context) {
  const { live, signal } = context;
  const count = element("span", "count");
  const why = new Slot(element("section", { class: "why", "aria-label": "Why" })).until(signal);

  /** @type {List<Voice>} */
  const list = new List({
    label: "Voices",
    cells: COLUMNS.map(({ kind }) => kind),
    keyOf: ({ id }) => id,
    describe,
    choose: (voice) => {
      viewState.choice = { voice, causes: [] };
      showChoice();
    },
    signal,
  });

  function showChoice() {
    const { choice } = viewState;
    why.fill((signal) =>
      choice
        ? whyPanel({ live, signal }, choice, () => viewState.isFrozen)
        : [element("p", "empty", "Choose a voice to see all that changes its level.")],
    );
  }

  function show() {
    const shown = arrange(viewState.voices);
    list.show(shown);
    setText(count, tally(shown.length, viewState.voices.length));
  }

  const flip = () => (freeze.ariaPressed = String((viewState.isFrozen = !viewState.isFrozen)));
  const freeze = button("Freeze", flip, { "aria-pressed": String(viewState.isFrozen) });
  const chooseKind = (/** @type {string} */ kind) => {
    viewState.only = kind;
    show();
  };
  const only = menu("Which voices", ["real", "virtual"], chooseKind, "all");
  only.value = viewState.only;

  async function refresh() {
    const voices = !viewState.isFrozen && (await listVoices(context));
    // Rows stand still under a pressed button, so that the click lands on the voice that was meant.
    if (!voices || viewState.isFrozen || list.root.matches(":active")) return;
    viewState.voices = voices;
    show();
  }
  poll(refresh, POLL_MS, signal);
  show();
  showChoice();
  list.mark(viewState.choice?.voice.id);

  const search = searchBox("Search voices", viewState, show);
  const table = element("div", "voices", columnHeads(show), list.root);
  return [
    element("div", "bar", search, only, freeze, count),
    element("div", "split", table, why.root),
  ];
}
