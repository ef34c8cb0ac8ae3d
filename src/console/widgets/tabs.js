// A row of tabs over one panel.

import { button } from "./dom.js";

/** @param {HTMLElement} root @param {HTMLElement} panel @param {string[]} names
 * @param {string} first @param {(name: string) => void} choose */
export function makeTabs(root, panel, names, first, choose) {
  const tabs = names.map((name, index) =>
    button(name, () => select(index, true), {
      id: `tab-${name.toLowerCase()}`,
      role: "tab",
      "aria-controls": panel.id,
    }),
  );
  let chosen = 0;

  /** @param {number} index @param {boolean} byUser */
  function select(index, byUser) {
    chosen = (index + tabs.length) % tabs.length;
    for (const tab of tabs) {
      tab.ariaSelected = String(tab === tabs[chosen]);
      tab.tabIndex = tab === tabs[chosen] ? 0 : -1;
    }
    panel.setAttribute("aria-labelledby", tabs[chosen].id);
    if (!byUser) return;
    tabs[chosen].focus();
    choose(names[chosen]);
  }

  root.append(...tabs);
  root.addEventListener("keydown", ({ key }) => {
    if (key === "ArrowLeft" || key === "ArrowRight")
      select(chosen + (key === "ArrowLeft" ? -1 : 1), true);
  });
  select(names.indexOf(first), false);
}
