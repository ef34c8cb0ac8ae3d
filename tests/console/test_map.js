import assert from "node:assert/strict";

import { DESKTOP, TABLET, eventually } from "./rig.js";
import { LOOP, becomes, holds, labelled, middleOf, says, scenario, swipe } from "./scenario.js";

const MARKERS = "Listeners, emitters, portals and plays";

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

/** Returns where on the page the map shows a point. */
const spotOf = (page, point) =>
  page.locator("canvas").evaluate(async (canvas, point) => {
    const { currentView } = await import("./map/view.js");
    const { x, y } = currentView().plan.pixelOf(point);
    const { left, top } = canvas.getBoundingClientRect();
    return { x: left + x, y: top + y };
  }, point);

async function clickAt(page, point) {
  const { x, y } = await spotOf(page, point);
  await page.mouse.click(x, y);
}

async function drag(page, from, to) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y);
  await page.mouse.up();
}

async function type(page, label, text) {
  await labelled(page, label).fill(text);
  await page.keyboard.press("Enter");
}

/** Returns how much green the map has at each point. */
const greensAt = (page, points) =>
  page.locator("canvas").evaluate(async (canvas, points) => {
    const { plan } = (await import("./map/view.js")).currentView();
    const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const pixels = points.map((point) => plan.pixelOf(point));
    return pixels.map(({ x, y }) => data[4 * (Math.floor(y) * width + Math.floor(x)) + 1]);
  }, points);

const areMarked = (page, points) =>
  eventually(async () => assert.ok(Math.min(...(await greensAt(page, points))) > 140));

/** Sends messages as a game would. There are too many to start foleyctl for each. */
const sendAll = (page, messages) =>
  page.evaluate(async (messages) => {
    const { encode } = await import("./link/osc.js");
    const socket = new WebSocket(`ws://${location.host}/`);
    await new Promise((resolve) => (socket.onopen = resolve));
    for (const [address, ...args] of [...messages, ["/sync"]])
      socket.send(encode({ address, args }));
    await new Promise((resolve) => (socket.onmessage = resolve));
    socket.close();
  }, messages);

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const chosenText = (page) => page.locator(".markers .inspector").textContent();
const pointsTo = (rig, address, ...wanted) =>
  becomes(
    async () => (await rig.numbers(address)).map((x) => Math.round(x * 10) / 10 || 0),
    wanted,
  );

for (const [axes, { right, up }] of Object.entries(DIRECTIONS)) {
  scenario(`markers move and turn by ${axes}'s axes, by mouse and by key`, async (rig) => {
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
    const middle = await spotOf(page, await rig.numbers("/listener/0/position"));
    await drag(page, { x: middle.x, y: middle.y - 52 }, { x: middle.x + 100, y: middle.y });
    await pointsTo(rig, "/listener/0/forward", ...right);
    await becomes(() => labelled(page, "listener 0 heading").inputValue(), "90 °");
    await type(page, "listener 0 heading", "0");
    await pointsTo(rig, "/listener/0/forward", ...up);
  });
}

scenario("an emitter is added, played on, placed, aimed and removed", async (rig) => {
  const page = await rig.open({ events: { wind: LOOP } }, "map");
  await middleOfMap(page);
  await page.getByText("Add emitter").click();
  await labelled(page, "Play").click();
  await becomes(() => rig.say("/plays"), /"emitter" "probe1"/);
  await rig.say("/emitter/probe1/forward", 0.6, 0.8, 0);
  await becomes(() => labelled(page, "emitter probe1 heading").inputValue(), "90 °");
  for (const [field, text] of Object.entries({ x: "3", y: "-2", z: "0.5", heading: "-90" }))
    await type(page, `emitter probe1 ${field}`, text);
  await holds(rig, "/emitter/probe1/position", 3, -2, 0.5);
  await pointsTo(rig, "/emitter/probe1/forward", -0.6, 0.8, 0);
  await rig.say("/emitter/probe1/position", 7, 0, 0);
  await becomes(() => labelled(page, "emitter probe1 x").inputValue(), "7");
  await labelled(page, "Remove probe1").click();
  await becomes(() => marker(page, "probe1").count(), 0);
  await says(page.locator("#events .inspector"), /none/);

  // The game removes the emitter while the map is shut, and Play is pressed before a poll tells.
  await page.getByText("Add emitter").click();
  await page.getByRole("tab", { name: "Mixer" }).click();
  await says(page.locator("#events .inspector"), /probe1/);
  await page.evaluate(() => Object.defineProperty(document, "hidden", { value: true }));
  await rig.say("/emitter/probe1/remove");
  await labelled(page, "Play").click();
  await says(page.locator("#events .inspector"), /none/);
  await holds(rig, "/stat/emitters", 0);
  await holds(rig, "/stat/plays", 0);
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

async function openHouse(rig, house = HOUSE, device = DESKTOP) {
  const page = await rig.open(house, "mixer", device);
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

/** The yard is an L, and the stage in its crook is 1.5 m higher. The gate is 6 m long, and runs
 * through (−4, −4) towards (−2, −2). */
// prettier-ignore
const THEATRE = {
  acoustics: {
    zones: {
      hall: { floor: [[-8, -8], [-1, -1], [-1, 8], [-8, 8]], height: [0, 3] },
      yard: { floor: [[-8, -8], [8, -8], [8, 8], [6, 8], [6, -1], [-1, -1]], height: [0, 3] },
      stage: { box: [[-1, 1.5, -1], [6, 4, 4]] },
      loft: { box: [[-8, 3, 0], [-1, 6, 8]] },
    },
    portals: {
      gate: { between: ["hall", "yard"], position: [-4, 1, -4], size: [0, 2, 6], turn: 45, open: 0 },
      steps: { between: ["hall", "stage"], position: [-1, 2, 3], size: [0, 1, 1] },
      hatch: { between: ["hall", "loft"], position: [-3, 3, 7], size: [1, 0, 1] },
    },
  },
  events: {
    wind: LOOP,
    river: { ...LOOP, multi_position: "line" },
    birds: { scatter: [LOOP], every: 0.01, radius: 3, overlap: 3 },
  },
};

scenario("rooms and doors have true shapes, and emitters stand in rooms", async (rig) => {
  const { page } = await openHouse(rig, THEATRE);
  const [yard, hall, outside] = await greensAt(page, [
    [7.3, 0, 5.3],
    [-3.3, 0, 1.3],
    [4.3, 0, 5.3],
  ]);
  assert.ok(yard === hall && outside < yard);
  await clickAt(page, [-2.5, 1, -2.5]);
  await holds(rig, "/portal/gate/open", 1);
  await clickAt(page, [-2.5, 1, -5.5]);
  await becomes(() => chosenText(page), /Drag an emitter/);
  await holds(rig, "/portal/gate/open", 1);

  const zone = () => rig.say("/now/emitter/probe1/zone");
  await page.getByText("Add emitter").click();
  await becomes(zone, /"stage"/);
  for (const [to, room] of [
    [[-4, 0, 2], /"hall"/],
    [[2, 0, 1], /"stage"/],
  ]) {
    const from = await spotOf(page, await rig.numbers("/emitter/probe1/position"));
    await drag(page, from, await spotOf(page, to));
    await becomes(zone, room);
  }

  await labelled(page, "Follow the listener").click();
  await rig.say("/listener/0/position", -5, 4, 5);
  await becomes(() => labelled(page, "Floor").inputValue(), "Floor at y = 3");
  const [spot, middle] = [await spotOf(page, [-5, 4, 5]), await middleOfMap(page)];
  assert.ok(Math.hypot(spot.x - middle.x, spot.y - middle.y) < 1);
  await labelled(page, "Floor").selectOption("Floor at y = 0");
  await becomes(() => labelled(page, "Follow the listener").getAttribute("aria-pressed"), "false");
});

scenario("a pinch, or a press while disconnected, changes nothing on the map", async (rig) => {
  const { page, x, y } = await openHouse(rig, HOUSE, TABLET);
  const listener = await spotOf(page, [-6, 1, 6]);
  await swipe(page, [{ x, y }, listener], [{ x, y }, listener].with(1, { x: x - 90, y: y - 90 }));
  await eventually(async () => assert.notDeepEqual(await spotOf(page, [-6, 1, 6]), listener));
  await marker(page, "listener").click();
  await type(page, "listener 0 y", "2");
  await holds(rig, "/listener/0/position", -6, 2, 6);
  await holds(rig, "/portal/door/open", 0);

  await rig.stopDaemon();
  await page.locator("body:not(.connected)").waitFor();
  await drag(page, await spotOf(page, [-6, 2, 6]), { x, y });
  await clickAt(page, [0, 1, 0]);
  await page.keyboard.press("Enter");
  const kept = await page.evaluate(async () => {
    const { markers } = (await import("./map/view.js")).currentView().scene;
    return [markers.get("/portal/door").open, ...markers.get("/listener/0").points];
  });
  assert.deepEqual(kept, [0, [-6, 2, 6]]);
});

/** Returns the texts of the map's next picture, with their boxes. */
const nextLabels = (page) =>
  page.locator("canvas").evaluate(
    (canvas) =>
      new Promise((resolve) => {
        const context = canvas.getContext("2d");
        const labels = [];
        context.fillText = (text, x, y) => {
          labels.push({ text, x, y, width: context.measureText(text).width });
          setTimeout(() => delete context.fillText && resolve(labels));
        };
      }),
  );

scenario("every play, line and scattered sound is on the map, and can be found", async (rig) => {
  const { page } = await openHouse(rig, THEATRE);
  const places = times(40, (i) => [-7 + (i % 20) * 0.7, 1, -6 - Math.floor(i / 20)]);
  await sendAll(page, [
    ...places.map((place, i) => ["/post", "wind", "as", `p${i}`, "position", ...place]),
    ["/emitter/Épées/positions", -7, 1, 1, -3, 1, 1, -3, 1, 5],
    ["/emitter/Épées/post/river"],
    ["/post", "birds", "as", "flock", "position", 3, 2, 3],
  ]);
  await says(page.locator(".markers .count"), "47");
  await areMarked(page, places);
  for (const i of [0, 39]) {
    await clickAt(page, places[i]);
    await becomes(() => chosenText(page), new RegExp(`playp${i}on`));
  }
  const labels = await nextLabels(page);
  assert.ok(labels.length > 15);
  for (const [i, a] of labels.entries())
    for (const b of labels.slice(i + 1))
      assert.ok(a.x > b.x + b.width || b.x > a.x + a.width || Math.abs(a.y - b.y) >= 13, a.text);

  await areMarked(page, [[-5, 1, 1]]);
  await clickAt(page, [-5, 1, 1]);
  await becomes(() => chosenText(page), /^Épéesemitter/);
  const child = await eventually(async () => {
    const words = (await rig.say("/scene")).split('"scatter" ')[3].split(" ");
    return words.slice(2, 5).map(parseFloat);
  });
  await labelled(page, "Search the map").fill("flock");
  await page.keyboard.press("Enter");
  await becomes(() => chosenText(page), /^birds.*4 places/);
  await clickAt(page, [7, 1, -3]);
  await becomes(() => chosenText(page), /Drag an emitter/);
  await clickAt(page, child);
  await becomes(() => chosenText(page), /^birds/);

  await labelled(page, "Search the map").fill("epees");
  await says(labelled(page, MARKERS), /^Épées\s+emitter\s+river\s+play$/);
});

scenario("a refresh of 500 emitters is one round trip of few messages", async (rig) => {
  const page = await rig.open({ settings: { voices: { real: 8 } }, events: { wind: LOOP } }, "map");
  await sendAll(
    page,
    times(500, (i) => [
      [`/emitter/e${i}/position`, (i % 25) - 12, 0, Math.floor(i / 25) - 10],
      [`/emitter/e${i}/post/wind`],
    ]).flat(),
  );
  await says(page.locator(".markers .count"), "1,001");
  await says(page.locator(".map-notice"), /without their routes: \d+/);
  const asked = await page.evaluate(async () => {
    const { Scene } = await import("./map/scene.js");
    const { Connection } = await import("./link/connection.js");
    const counts = { syncs: 0, replies: 0 };
    const connection = await new Promise((resolve) => {
      const made = new Connection({ change: () => resolve(made), message: () => counts.replies++ });
    });
    const ask = (...question) => ++counts.syncs && connection.ask(...question);
    const scene = new Scene({ connection: { ask } });
    await scene.refresh();
    return { ...counts, markers: scene.markers.size };
  });
  assert.deepEqual([asked.markers, asked.syncs], [1001, 1]);
  assert.ok(asked.replies < 80, `${asked.replies} replies`);
});

scenario("the map's choice, view and typed text outlast a reload, in any box", async (rig) => {
  const { page } = await openHouse(rig);
  await labelled(page, "Zoom in").click();
  await labelled(page, "Search the map").fill("0");
  await marker(page, "listener").click();
  await labelled(page, "Floor").selectOption("Floor at y = −3");
  const spot = await spotOf(page, [1, 0, 1]);
  await labelled(page, "listener 0 x").click();
  await page.keyboard.type("-1");
  rig.writeProject({ ...HOUSE, events: { gale: LOOP } });
  const fetched = page.waitForResponse(/data\/project/);
  await rig.say("/reload");
  await (await fetched).finished();
  await page.keyboard.type("2\n");
  await says(page.locator("#events"), /gale/);
  await holds(rig, "/listener/0/position", -12, 1, 6);
  await becomes(() => page.evaluate(() => document.activeElement.value), "−12");
  assert.deepEqual(await spotOf(page, [1, 0, 1]), spot);
  assert.equal(await labelled(page, "Floor").inputValue(), "Floor at y = −3");
  assert.equal(await labelled(page, "Search the map").inputValue(), "0");

  for (const [width, height] of [
    [390, 500],
    [844, 280],
  ]) {
    const root = page.locator(".map-view");
    const size = { flex: "none", width: `${width}px`, height: `${height}px` };
    await root.evaluate(({ style }, size) => Object.assign(style, size), size);
    const canvas = await page.locator("canvas").boundingBox();
    assert.ok(canvas.width >= 390 && canvas.height >= 220);
    const excess = (node) => [node.scrollWidth, node.scrollHeight];
    assert.deepEqual(await root.evaluate(excess), [width, height]);
  }
});
