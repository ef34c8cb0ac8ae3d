// Finding things by the words in their names.

import { element } from "./dom.js";

export const byName = new Intl.Collator(undefined, { numeric: true }).compare;

const PLAIN_LETTERS = new Map(
  Object.entries({ æ: "ae", œ: "oe", ß: "ss", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" }),
);

/** Takes away case and accents. The marks of other scripts tell words apart, and so stay.
 * @param {string} text */
export function plain(text) {
  const lower = text.toLowerCase();
  if (!/[^ -~]/.test(lower)) return lower;
  const bare = lower.normalize("NFD").replace(/[\u0300-\u036f]/g, "");
  return bare.replace(/[^ -~]/g, (letter) => PLAIN_LETTERS.get(letter) ?? letter);
}

/** Makes a test of whether a text has every word of the query, in any order, case and accents.
 * @param {string} query */
export function matcher(query) {
  const words = plain(query).split(/\s+/).filter(Boolean);
  /** @param {string} text */
  return (text) => {
    const searched = words.length > 0 ? plain(text) : "";
    return words.every((word) => searched.includes(word));
  };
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
