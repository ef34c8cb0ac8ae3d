// Making elements. Strings always become text, never markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Record<string, string | number>} [attributes] or only its class
 * @param {(Node | string | null | false)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  const entries = typeof attributes === "string" ? { class: attributes } : attributes;
  for (const [name, value] of Object.entries(entries)) made.setAttribute(name, String(value));
  for (const child of children) if (child) made.append(child);
  return made;
}

/** Makes a label for a name, which may be cut short. @param {string} text @param {string} [kind] */
export const nameTag = (text, kind = "") =>
  element("span", { class: `name ${kind}`, title: text }, text);

/** A key that is held presses it once.
 * @param {string} text @param {() => void} press @param {Record<string, string>} [attributes] */
export function button(text, press, attributes = {}) {
  const made = element("button", attributes, text);
  made.addEventListener("click", press);
  made.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
  return made;
}

/** @param {Node} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** Tells the style sheet where to draw something, from 0 to 1.
 * @param {HTMLElement} node @param {string} name @param {number} share */
export const place = (node, name, share) => node.style.setProperty(`--${name}`, share.toFixed(4));

/** An element whose content is replaced whole. The old content's signal is then aborted. */
export class Slot {
  #life = new AbortController();

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
  }

  /** @param {(signal: AbortSignal) => Node[]} make */
  fill(make) {
    this.#life.abort();
    this.#life = new AbortController();
    this.root.replaceChildren(...make(this.#life.signal));
  }

  /** @param {AbortSignal} signal */
  until(signal) {
    signal.addEventListener("abort", () => this.#life.abort());
    return this;
  }
}
