// The list of changes, to save into the project or to revert.

import { button, element, nameTag, setText } from "../widgets/dom.js";
import { preservingFocus, untilIdle } from "../widgets/rebuild.js";
import { matcher, searchBox } from "../widgets/search.js";
import { partsOf, valueWriter } from "./wording.js";

/** @import { Message } from "../link/osc.js" */
/** @import { Context } from "../main.js" */
/** @import { Change } from "./watch.js" */
/** @typedef {"Save" | "Revert"} Verb */

const MOST_ROWS = 200;
/** @type {Verb[]} */
const VERBS = ["Save", "Revert"];
const NONE =
  "The mix is as the project has it. Whatever you move is listed here, to save or revert.";

const viewState = {
  query: "",
  outcome: "",
  refusals: /** @type {string[]} */ ([]),
  /** What the last press has reverted, so that a slip does not cost a mix. */
  reverted: /** @type {Change[]} */ ([]),
  /** A save rebuilds the page, so its outcome is shown by whichever view exists by then. */
  show: () => {},
};

/** @param {Verb} verb @param {Message[]} replies */
function noteOutcome(verb, replies) {
  const at = (/** @type {string} */ address) => replies.filter((each) => each.address === address);
  const done = at("/done").filter(({ args }) => args[0] === `/${verb.toLowerCase()}`);
  const count = done.reduce((sum, { args }) => sum + Number(args[1]), 0);
  const values = `${count.toLocaleString()} ${count === 1 ? "value" : "values"}`;
  viewState.outcome = verb === "Save" ? `Saved ${values}.` : `Reverted ${values}.`;
  viewState.refusals = at("/error").map(({ args }) => `${args[1]}: ${args[2]}`);
}

/** @param {Context} context @param {Verb} verb @param {Change[]} [some] in place of all */
async function apply({ live, changeWatch }, verb, some) {
  const address = `/${verb.toLowerCase()}`;
  const reverted = verb === "Revert" ? (some ?? changeWatch.changes) : [];
  const replies = await live.connection.ask(
    some?.map((change) => /** @type {[string, string]} */ ([address, change.address])) ?? [address],
    /^\/(done|error)$/,
  );
  if (!replies) return;
  noteOutcome(verb, replies);
  viewState.reverted = reverted;
  await changeWatch.refresh();
  viewState.show();
}

/** @param {Context} context */
function undoRevert({ live }) {
  for (const change of viewState.reverted) live.set(change.address, change.live);
  viewState.reverted = [];
  viewState.outcome = "";
  viewState.show();
}

/** @param {Context} context @param {Change} change @param {ReturnType<valueWriter>} writeValue */
function changeLine(context, change, writeValue) {
  const { address } = change;
  const [kind, name, which] = partsOf(address);
  const buttons = VERBS.map((verb) =>
    button(verb, () => apply(context, verb, [change]), { "aria-label": `${verb} ${address}` }),
  );
  return element(
    "li",
    { title: address },
    element("div", "inline", nameTag(kind, "faint"), nameTag(name, "path"), nameTag(which)),
    element("span", "number faint", writeValue(address, change.project)),
    element("span", "number live", writeValue(address, change.live)),
    element("div", "buttons", ...buttons),
  );
}

/** @param {Context} context */
export function changesView(context) {
  const { changeWatch, project, signal } = context;
  const writeValue = valueWriter(project);
  const root = element("div", { class: "changes scrolls", role: "group", "aria-label": "Changes" });
  const outcome = element("div", { class: "outcome", role: "status" });
  /** @type {Change[] | undefined} */
  let some;
  const buttons = VERBS.map((verb) =>
    button("", () => apply(context, verb, some), { class: verb === "Save" ? "primary" : "" }),
  );

  function show() {
    const matches = matcher(viewState.query);
    const found = changeWatch.changes.filter(({ address }) => matches(address));
    some = found.length < changeWatch.changes.length ? found : undefined;
    buttons.forEach((each, i) => {
      setText(each, `${VERBS[i]} ${some?.length ?? "all"}`);
      each.disabled = found.length === 0;
    });
    const titles = ["Project", "Now"].map((title) => element("span", "number", title));
    const heads = element("li", "faint", element("span", {}, "Value"), ...titles);
    const lines = found
      .slice(0, MOST_ROWS)
      .map((change) => changeLine(context, change, writeValue));
    const rest = found.length - lines.length;
    root.replaceChildren(
      changeWatch.changes.length > 0
        ? element("ol", {}, heads, ...lines)
        : element("p", "empty", NONE),
      rest > 0 ? element("p", "empty", `${rest} more: search to find them`) : "",
    );
    const refusals = viewState.refusals.map((text) => element("p", "refused", text));
    const undo = viewState.reverted.length > 0 && button("Undo", () => undoRevert(context));
    outcome.replaceChildren(element("div", "inline", viewState.outcome, undo), ...refusals);
    outcome.hidden = !viewState.outcome;
  }

  viewState.show = () => untilIdle().then(() => signal.aborted || preservingFocus(show));
  changeWatch.addEventListener("change", viewState.show, { signal });
  show();
  const search = searchBox("Search changes", viewState, show);
  return [element("div", "bar", search, ...buttons), root, outcome];
}
