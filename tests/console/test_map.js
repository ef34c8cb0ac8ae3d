import assert from "node:assert/strict";

import { TABLET, eventually } from "./rig.js";
import { LOOP, becomes, holds, labelled, middleOf, says, scenario, swipe } from "./scenario.js";

const MARKERS = "Listeners, emitters and portals";

/** The signs of x, y and z after a move to the right, and after one up the page. */
const DIRECTIONS = {
  unity: { right: [1, 0, 0], up: [0, 0, 1] },
  godot: { right: [1, 0, 0], up: [0, 0, -1] },
  unreal: { right: [0, 1, 0], up: [1, 0, 0] },
};

const marker = (page, name) =>
  labelled(page, MARKERS).getByRole("option").filter({ hasText: name });

/** Returns the middle of the canvas, once the map has been drawn. */
async function middleOfMap(page) {
  await marker(page, "listener").waitFor();
  return middleOf(page.locator("canvas"));
}

for (const [axes, { right, up }] of Object.entries(DIRECTIONS)) {
  scenario(`markers move along ${axes}'s axes, by mouse and by key`, async (rig) => {
    const page = await rig.open({ settings: { axes } }, "map");
    const signs = async () =>
      (await rig.numbers("/listener/0/position")).map((x) => Math.sign(x) || 0);
    const { x, y } = await middleOfMap(page);
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + 80, y);
    await page.mouse.up();
    await becomes(signs, right);
    await page.keyboard.press("ArrowUp");
    await becomes(
      signs,
      right.map((sign, axis) => sign + up[axis]),
    );
  });
}

scenario("an emitter is added, played on, placed and removed", async (rig) => {
  const page = await rig.open({ events: { wind: LOOP } }, "map");
  await middleOfMap(page);
  await page.getByText("Add emitter").click();
  await labelled(page, "Play").click();
  await becomes(() => rig.say("/plays"), /"emitter" "probe1"/);
  for (const [axis, value] of Object.entries({ x: "3", y: "-2", z: "0.5" })) {
    await labelled(page, `emitter probe1 ${axis}`).fill(value);
    await page.keyboard.press("Enter");
  }
  await holds(rig, "/emitter/probe1/position", 3, -2, 0.5);
  await rig.say("/emitter/probe1/position", 7, 0, 0);
  await becomes(() => labelled(page, "emitter probe1 x").inputValue(), "7");
  await labelled(page, "Remove probe1").click();
  await becomes(() => marker(page, "probe1").count(), 0);
  await says(page.locator("#events .inspector"), /none/);
  await holds(rig, "/stat/errors", 0);
});

scenario("two fingers zoom", async (rig) => {
  const page = await rig.open({}, "map", TABLET);
  const { x, y } = await middleOfMap(page);
  const apart = (gap) => [-gap, gap].map((side) => ({ x: x + side, y: y + 150 }));
  const stride = async () => {
    await rig.say("/listener/0/position", 0, 0, 0);
    await becomes(() => labelled(page, "listener 0 x").inputValue(), "0");
    await page.locator("canvas").press("ArrowRight");
    return eventually(async () => (await rig.numbers("/listener/0/position"))[0] || assert.fail());
  };
  await marker(page, "listener").tap();
  const before = await stride();
  await swipe(page, apart(20), apart(200));
  assert.ok(Math.abs(before / (await stride()) - 10) < 0.01);
});

/** The listener stands in the hall. The view's middle is in its door, over the cellar's grate. */
const HOUSE = {
  acoustics: {
    zones: {
      hall: {
        box: [
          [-8, 0, -8],
          [0, 3, 8],
        ],
      },
      kitchen: {
        box: [
          [0, 0, -8],
          [8, 3, 8],
        ],
      },
      cellar: {
        box: [
          [-8, -3, -8],
          [0, 0, 8],
        ],
      },
    },
    portals: {
      door: { between: ["hall", "kitchen"], position: [0, 1, 0], size: [0, 2, 0.1], open: 0 },
      grate: { between: ["cellar", "outside"], position: [0, -2, 0], size: [0, 1, 1], open: 0 },
    },
  },
  events: { wind: LOOP },
};

async function openHouse(rig) {
  const page = await rig.open(HOUSE, "mixer");
  await rig.say("/listener/0/position", -6, 1, 6);
  await page.getByRole("tab", { name: "Map" }).click();
  return { page, ...(await middleOfMap(page)) };
}

scenario("a press swings the door on the floor that is shown", async (rig) => {
  const { page, x, y } = await openHouse(rig);
  await page.mouse.click(x, y);
  await holds(rig, "/portal/door/open", 1);
  await holds(rig, "/portal/grate/open", 0);
  await page.keyboard.press("Escape");
  await labelled(page, "Floor").selectOption("Floor at y = −3");
  await page.mouse.click(x, y);
  await holds(rig, "/portal/grate/open", 1);
  await page.getByText("Add emitter").click();
  await becomes(async () => (await rig.numbers("/emitter/probe1/position"))[1], -2);

  await rig.say("/portal/door/open", 0.25);
  await says(marker(page, "door"), /ajar/);
  await marker(page, "door").click();
  await labelled(page, "door open").press("Home");
  await holds(rig, "/portal/door/open", 0);
});

scenario("a route is drawn through the door", async (rig) => {
  const { page } = await openHouse(rig);
  /** Looks at a patch on the diagonal that leads up from the door, to the left or the right. */
  const hasGreen = (side) =>
    page.locator("canvas").evaluate((canvas, side) => {
      const [x, y] = [canvas.width / 2 + side * 100, canvas.height / 2 - 100];
      const { data } = canvas.getContext("2d").getImageData(x - 10, y - 10, 20, 20);
      return data.some((value, i) => i % 4 === 1 && value > data[i - 1] + 40);
    }, side);
  await rig.say("/portal/door/open", 1);
  await rig.say("/post", "wind", "position", 6, 1, 6);
  await becomes(() => hasGreen(1), true);
  await becomes(() => hasGreen(-1), true);
  await rig.say("/stop");
  await becomes(() => hasGreen(1), false);
});
