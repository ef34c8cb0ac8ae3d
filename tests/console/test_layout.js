import assert from "node:assert/strict";

import { PHONE } from "./rig.js";
import { LOOP, becomes, holds, labelled, scenario } from "./scenario.js";

const PROJECT = {
  parameters: { rpm: { max: 8000 } },
  buses: { music: { effects: { type: "eq" } }, sfx: {}, voice: {} },
  events: { wind: LOOP },
};

/** Each panel's opener, and a part that needs room. */
const PANELS = [
  ["#events-toggle", "#events .list"],
  ["#controls-toggle", "#controls .sections"],
  ["#tab-voices", ".voices"],
  ["#tab-timeline", ".lanes"],
  ["#tab-map", ".map canvas"],
  ["#tab-mixer", ".strips"],
];

/** Returns the buttons that are cut off or covered, apart from those that can be scrolled to. */
function unreachable() {
  const buttons = [...document.querySelectorAll("button, input")].filter(
    (node) => node.checkVisibility() && !node.closest(".scrolls"),
  );
  const isReachable = (node) => {
    const { left, right, top, height } = node.getBoundingClientRect();
    return [left + 3, right - 3].every((x) =>
      node.contains(document.elementFromPoint(x, top + height / 2)),
    );
  };
  return buttons
    .filter((node) => !isReachable(node))
    .map((node) => node.ariaLabel ?? node.textContent);
}

scenario("a phone shows one panel at a time, upright or on its side", async (rig) => {
  const page = await rig.open(PROJECT, "mixer", PHONE);
  const shown = () => page.locator("#events:visible, #controls:visible, #view:visible").count();
  for (const viewport of [PHONE.viewport, { width: 844, height: 390 }]) {
    await page.setViewportSize(viewport);
    for (const [opener, part] of PANELS) {
      await page.locator(opener).tap();
      const { width, height } = await page.locator(part).boundingBox();
      assert.ok(width >= 350 && height >= 150, `${part} is ${width} by ${height}`);
      await becomes(shown, 1);
      await becomes(() => page.evaluate(unreachable), []);
    }
  }
  await page.locator("#controls-toggle").tap();
  await labelled(page, "Parameter rpm, typed").tap();
  await page.keyboard.type("500\n");
  await holds(rig, "/param/rpm", 500);
});
