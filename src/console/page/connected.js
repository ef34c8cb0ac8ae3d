// Shows the state of the connection. While it is down, all that is marked `data-live` is inert.

import { setText } from "../widgets/dom.js";
import { rememberFocus } from "../widgets/rebuild.js";
import { byId } from "./parts.js";

const REFUSAL_MS = 6000;

let refusalTimer = 0;
let restoreFocus = () => {};

/** Call it again when a mark has come or gone. @param {boolean} isOpen */
export function showConnection(isOpen) {
  const wasOpen = document.body.classList.contains("connected");
  if (wasOpen && !isOpen) restoreFocus = rememberFocus();
  setText(byId("connection"), isOpen ? "Connected" : "Reconnecting…");
  document.body.classList.toggle("connected", isOpen);
  for (const node of document.querySelectorAll("[data-live], [inert]"))
    node.toggleAttribute("inert", !isOpen && node.hasAttribute("data-live"));
  if (isOpen && !wasOpen) restoreFocus();
}

/** @param {string} text */
export function showRefusal(text) {
  byId("refusal").textContent = text;
  clearTimeout(refusalTimer);
  refusalTimer = setTimeout(() => byId("refusal").replaceChildren(), REFUSAL_MS);
}
