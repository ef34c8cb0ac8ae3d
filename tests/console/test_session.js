import assert from "node:assert/strict";

import {
  LOOP,
  becomes,
  holds,
  labelled,
  middleOf,
  says,
  scenario,
  shows,
  tab,
} from "./scenario.js";

scenario("the page comes back after a restart, with the new project", async (rig) => {
  const page = await rig.open({ buses: { music: {} } });
  await rig.stopDaemon();
  await says(page.locator("#connection"), "Reconnecting…");
  await labelled(page, "music volume").press("Home");
  const { x, y } = await middleOf(labelled(page, "music volume"));
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x, y + 50);
  await page.mouse.up();
  await shows(labelled(page, "music volume"), "0.0 dB");
  const inert = () => page.locator("[inert]").evaluateAll((nodes) => nodes.map(({ id }) => id));
  await tab(page, "Timeline");
  await becomes(inert, ["solos", "stop-all", "events", "controls"]);
  await tab(page, "Mixer");
  rig.writeProject({ buses: { music: { volume: -5 }, sfx: {} } });
  await rig.startDaemon();
  await labelled(page, "sfx volume").press("ArrowDown");
  await holds(rig, "/bus/sfx/volume", -0.5);
  await shows(labelled(page, "music volume"), "−5.0 dB");
  await holds(rig, "/bus/music/volume", -5);
});

scenario("a bank's events and portals come and go with it", async (rig) => {
  const zones = {
    hut: {
      box: [
        [2, 0, 2],
        [6, 3, 6],
      ],
    },
  };
  const portals = { door: { between: ["hut", "outside"], position: [4, 1, 2], size: [1, 2, 0] } };
  rig.writeProject({ events: { owl: LOOP }, acoustics: { zones, portals } }, "forest.yaml");
  const page = await rig.open({ banks: { forest: "forest.yaml" }, events: { wind: LOOP } }, "map");
  const events = () => labelled(page, "Events to audition").getByRole("option").allInnerTexts();
  const names = async () => (await events()).map((text) => text.match(/\w+/)[0]);
  const doors = () =>
    labelled(page, "Listeners, emitters, portals and plays").getByText("door").count();
  await becomes(names, ["wind"]);
  await rig.say("/bank/forest/load");
  await becomes(names, ["owl", "wind"]);
  await becomes(doors, 1);
  await rig.say("/bank/forest/unload");
  await becomes(names, ["wind"]);
  await becomes(doors, 0);
  await holds(rig, "/stat/errors", 0);
});

scenario("the log has mistakes until they are mended, and others' errors", async (rig) => {
  const page = await rig.open({ events: { wind: LOOP } }, "log");
  rig.writeProject({ events: { wind: { ...LOOP, volme: 1 } } });
  await rig.say("/reload");
  await says(page.locator(".mistake"), /foley.yaml:\d+:\d+: .*volme/);
  assert.equal(await page.locator("#tab-log").getAttribute("data-badge"), "1");
  rig.writeProject({ events: { wind: LOOP } });
  await rig.say("/reload");
  await becomes(() => page.locator(".mistake").count(), 0);
  await rig.say("/post/wnid");
  await says(page.locator(".log li").first(), /warning\s+\/post\/wnid: there is no event/);
  await says(page.locator("dd.errors"), "2");
  assert.equal(await page.locator(".cut").count(), 0);
});

scenario("the log says when it has cut a list", async (rig) => {
  const page = await rig.open({}, "log");
  const entries = [{ number: 40, time: 0, isError: false, text: "late" }];
  const json = { mistakes: ["early"], areMistakesCut: true, entries };
  await page.route("**/data/log", (route) => route.fulfill({ json }));
  await says(page.locator(".log"), /Only the first 1 fit.*Only the latest 1 .* 39 more/s);
});

scenario("names are text everywhere", async (rig) => {
  const name = `<img src=x> "é" &amp; \\ 音`;
  const page = await rig.open({
    buses: { [name]: {} },
    selectors: { [name]: { labels: [name] } },
    events: { [name]: { ...LOOP, bus: name } },
  });
  const count = (part) => page.locator(part).getByText(name).count();
  await labelled(page, `${name} volume`).press("End");
  await rig.say("/define", "buses: {more: {}}");
  await labelled(page, "more volume").waitFor();
  await page.keyboard.press("ArrowDown");
  await becomes(() => rig.say(`/bus/${name}/volume`), / 11.5\n$/);

  await rig.say(`/emitter/${name}/position`, 1, 0, 1);
  await rig.say(`/emitter/${name}/post/${name}`);
  await rig.say(`/post/${name}!`);
  for (const view of ["Mixer", "Voices", "Timeline", "Map", "Changes", "Log"]) {
    await tab(page, view);
    for (const part of ["#view", "#events", "#controls"])
      await becomes(async () => (await count(part)) > 0, true);
    assert.equal(await page.locator("#desk img").count(), 0);
  }
});

scenario("the keyboard reaches every view, and all that it stops at is named", async (rig) => {
  const page = await rig.open({ buses: { sfx: { effects: { type: "eq" } } }, events: { a: LOOP } });
  const describeFocus = () => {
    const node = document.activeElement;
    const isMarked = getComputedStyle(node).outlineStyle !== "none";
    return { name: node.ariaLabel ?? node.textContent, isMarked };
  };
  for (const [name, goal] of [
    ["Mixer", "master solo"],
    ["Voices", "Voices"],
    ["Timeline", "Zoom in"],
    ["Map", "Listeners, emitters, portals and plays"],
    ["Changes", "Search changes"],
    ["Log", "Log"],
  ]) {
    assert.equal(await page.getByRole("tab", { selected: true }).innerText(), name);
    await page.getByRole("tab", { name }).focus();
    const names = [];
    while (names.at(-1) !== "Search controls" && names.length < 80) {
      await page.keyboard.press("Tab");
      const { name, isMarked } = await page.evaluate(describeFocus);
      assert.ok(name && isMarked, `after ${names.at(-1)}`);
      names.push(name);
    }
    assert.ok(names.includes(goal), goal);
    await page.getByRole("tab", { name }).press("ArrowRight");
  }
});
