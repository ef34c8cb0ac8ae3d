// Finding things by the words in their names.

import { element } from "./dom.js";

export const byName = new Intl.Collator(undefined, { numeric: true }).compare;

/** Makes a test of whether a text has every word of the query, in any order and case.
 * @param {string} query */
export function matcher(query) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  /** @param {string} text */
  return (text) => words.every((word) => text.toLowerCase().includes(word));
}

/** @param {string} label @param {{query: string}} viewState @param {() => void} change */
export function searchBox(label, viewState, change) {
  const attributes = { type: "search", placeholder: label, "aria-label": label };
  const input = element("input", { ...attributes, spellcheck: "false", autocapitalize: "off" });
  input.value = viewState.query;
  input.addEventListener("input", () => {
    viewState.query = input.value;
    change();
  });
  return input;
}

/** @param {number} shown @param {number} all */
export const tally = (shown, all) =>
  shown === all ? all.toLocaleString() : `${shown.toLocaleString()} of ${all.toLocaleString()}`;
