// Helpers for the tests that run in the browser.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { Rig, eventually, launchChromium } from "./rig.js";

export const LOOP = { clip: "wind.wav", loop: true };

let browser;
after(() => browser?.close());

/** Defines a test with a rig of its own. It fails, too, if the page throws or breaks its policy. */
export function scenario(name, body) {
  test(name, async () => {
    const rig = new Rig((browser ??= await launchChromium()));
    try {
      await body(rig);
      assert.deepEqual(rig.faults, []);
    } finally {
      await rig.close();
    }
  });
}

/** Waits until what is read equals a value, or matches an expression. */
export const becomes = (read, wanted) =>
  eventually(async () =>
    (wanted instanceof RegExp ? assert.match : assert.deepEqual)(await read(), wanted),
  );

export const labelled = (page, label) => page.getByLabel(label, { exact: true });
export const shows = (slider, text) => becomes(() => slider.getAttribute("aria-valuetext"), text);
export const says = (locator, wanted) => becomes(() => locator.innerText(), wanted);
export const holds = (rig, address, ...numbers) => becomes(() => rig.numbers(address), numbers);

export async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

export const tab = (page, name) => page.getByRole("tab", { name }).click();
export const pressed = (toggle, is) => becomes(() => toggle.getAttribute("aria-pressed"), `${is}`);

/** Changes the project, and waits until the page has been built again. */
export async function rebuild(rig) {
  await rig.page
    .locator("#view > *")
    .first()
    .evaluate((node) => (node.dataset.old = ""));
  await rig.say("/define", "buses: {late: {}}");
  await rig.page.locator("[data-old]").waitFor({ state: "detached" });
}

/** Puts a finger on each point, moves them all at once, and lifts them. */
export async function swipe(page, from, to) {
  const session = await page.context().newCDPSession(page);
  const touch = (type, points) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map((point, id) => ({ ...point, id })),
    });
  await touch("touchStart", from);
  await touch("touchMove", to);
  await touch("touchEnd", []);
}
