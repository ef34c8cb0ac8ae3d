// Finding things by the words in their names.

import { element } from "./dom.js";

export const byName = new Intl.Collator(undefined, { numeric: true }).compare;

/** Whether a text has every word of the query, in any order and case. @param {string} query */
export function matcher(query) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  /** @param {string} text */
  return (text) => words.every((word) => text.toLowerCase().includes(word));
}

/** @param {string} label @param {{query: string}} memory @param {() => void} change */
export function searchBox(label, memory, change) {
  const attributes = { type: "search", placeholder: label, "aria-label": label };
  const input = element("input", { ...attributes, spellcheck: "false", autocapitalize: "off" });
  input.value = memory.query;
  input.addEventListener("input", () => {
    memory.query = input.value;
    change();
  });
  return input;
}

/** @param {number} shown @param {number} all */
export const tally = (shown, all) =>
  shown === all ? all.toLocaleString() : `${shown.toLocaleString()} of ${all.toLocaleString()}`;
