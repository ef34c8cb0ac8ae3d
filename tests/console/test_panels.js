import assert from "node:assert/strict";

import {
  LOOP,
  becomes,
  holds,
  labelled,
  middleOf,
  pressed,
  says,
  scenario,
  shows,
} from "./scenario.js";

const PROJECT = {
  parameters: { rpm: { max: 8000 }, gear: { labels: ["low", "high"] }, fuel: { read_only: true } },
  selectors: { floor: { labels: ["dirt", "wood"], label: "dirt" } },
  modulation: {
    controls: { duck: { kind: "volume", address: "music/duck" }, murk: { kind: "lowpass" } },
    mixes: { talk: { stages: { duck: -12 } } },
  },
  events: { wind: LOOP, "car/engine": { ...LOOP, parameters: ["rpm"] } },
};

scenario("an audition has values of its own, and leaves the game's plays alone", async (rig) => {
  const page = await rig.open(PROJECT);
  const rpms = async () =>
    (await rig.say("/play/*/param/rpm"))
      .match(/[\d.]+$/gm)
      .map(Number)
      .sort();
  await rig.say("/post", "car/engine", "as", "game", "param/rpm", 1000);
  await page.keyboard.type("/ENG car\n");
  await holds(rig, "/stat/plays", 2);
  await labelled(page, "rpm of the audition").press("End");
  await becomes(rpms, [1000, 8000]);
  await labelled(page, "Events to audition").press("Escape");
  await becomes(rpms, [1000]);
  await labelled(page, "Play").click();
  await becomes(rpms, [1000, 8000]);
  await page.getByText("Stop every play").click();
  await holds(rig, "/stat/plays", 0);
  await holds(rig, "/stat/errors", 0);
});

scenario("what is found is played, a loop only once, and Stop outlasts the page", async (rig) => {
  const gust = { clip: "wind.wav", loop: 1000 };
  const events = { gust, "sword/Épées": LOOP, "sword/epees_2": LOOP, wind: LOOP };
  const page = await rig.open({ events });
  const playing = async () => (await rig.say("/plays")).match(/(?<="event" ")[^"]+/g) ?? [];
  const search = labelled(page, "Search events");
  await search.fill("gust");
  for (let i = 0; i < 3; i++) await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await search.fill("sword/epees");
  await labelled(page, "Play").dblclick();
  await search.fill("wi");
  await search.press("Enter");
  await labelled(page, "Events to audition").locator(".action").dblclick();
  await search.fill("_2");
  await search.press("Enter");
  await becomes(playing, ["gust", "sword/Épées", "wind", "sword/epees_2"]);

  await page.reload();
  await search.fill("wind");
  await page.locator("#events").getByText("Stop", { exact: true }).click();
  await becomes(playing, ["gust", "sword/Épées", "sword/epees_2"]);
  await search.fill("nothing");
  await becomes(() => labelled(page, "Play").count(), 0);
});

scenario("long names go into folders, and a panel stays as wide as it is dragged", async (rig) => {
  const names = Array.from(
    { length: 60 },
    (_, i) => `weapons/player/first_person/gun_${i % 2}/${i}`,
  );
  const page = await rig.open({ events: Object.fromEntries(names.map((name) => [name, LOOP])) });
  const list = labelled(page, "Events to audition");
  const rows = async () => (await list.locator(".event").allTextContents()).slice(0, 4);
  await becomes(rows, ["weapons/player/first_person/"]);
  await list.getByRole("option").click();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowRight");
  await becomes(rows, ["weapons/player/first_person/", "gun_0/", "0", "2"]);
  await labelled(page, "Search events").fill("/59");
  await becomes(rows, [names[59]]);

  const { x, y } = await middleOf(labelled(page, "Width of Events"));
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 200, y);
  await page.mouse.up();
  await page.reload();
  await becomes(async () => (await page.locator("#events").boundingBox()).width, 470);
});

scenario("banks, groups, the language and headphones go both ways", async (rig) => {
  rig.writeProject({ events: { owl: LOOP } }, "forest.yaml");
  const line = { ...LOOP, group: "speech" };
  const page = await rig.open({
    banks: { forest: "forest.yaml" },
    selectors: { language: { labels: ["en", "de"], label: "en" } },
    groups: { speech: { when_full: "queue" } },
    events: { hello: line, goodbye: line },
  });
  await labelled(page, "Selector language").selectOption("de");
  await becomes(() => rig.say("/selector/language"), /"de"/);
  await labelled(page, "Headphones").click();
  await holds(rig, "/headphones", 1);

  const queue = labelled(page, "Plays of group speech");
  await rig.say("/emitter/guard/post/hello");
  await rig.say("/post/goodbye");
  await says(queue, /^hello\s+guard\s+playing\s+goodbye\s+queued$/);
  await labelled(page, "Skip group speech").click();
  await says(queue, /^goodbye\s+playing$/);

  await labelled(page, "Bank forest").click();
  await says(labelled(page, "Events to audition"), /owl/);
  await pressed(labelled(page, "Bank forest"), true);
  await rig.say("/bank/forest/unload");
  await pressed(labelled(page, "Bank forest"), false);
  await holds(rig, "/stat/errors", 0);
});

scenario("parameters, selectors, controls and mixes go both ways", async (rig) => {
  const page = await rig.open(PROJECT);
  await labelled(page, "Parameter rpm").press("End");
  await holds(rig, "/param/rpm", 8000);
  await labelled(page, "Parameter fuel").press("End");
  await shows(labelled(page, "Parameter fuel"), "0");
  await rig.say("/param/gear", "high");
  await becomes(() => labelled(page, "Parameter gear").inputValue(), "high");
  for (const label of ["wood", ""]) {
    await labelled(page, "Selector floor").selectOption(label);
    await becomes(() => rig.say("/selector/floor"), `/selector/floor "${label}"\n`);
  }
  await labelled(page, "Reset Selector floor").click();
  await becomes(() => rig.say("/selector/floor"), /"dirt"/);

  await labelled(page, "Control music/duck").press("PageDown");
  await holds(rig, "/modulator/duck", -6);
  await labelled(page, "Control music/duck").press("Delete");
  await shows(labelled(page, "Control music/duck"), "0.0 dB");
  await labelled(page, "Stages of talk").click();
  await labelled(page, "talk music/duck").press("PageUp");
  await labelled(page, "Mix talk active").click();
  await holds(rig, "/modulator/duck", -6);
  await rig.say("/mix/talk/stage/murk", 300);
  await shows(labelled(page, "talk murk"), "300 Hz");
  await rig.say("/mix/talk/reset");
  await labelled(page, "talk murk").waitFor({ state: "detached" });
  await holds(rig, "/stat/errors", 0);
});

scenario("10,000 events take a few rows, and any can be reached", async (rig) => {
  const events = Array.from({ length: 10000 }, (_, i) => [`step_${i + 1}`, LOOP]);
  const page = await rig.open({ events: Object.fromEntries(events) });
  const list = labelled(page, "Events to audition");
  await list.press("End");
  await says(list.locator("[aria-selected=true]"), /^step_10000\b/);
  assert.ok((await list.getByRole("option").count()) < 60);
  await labelled(page, "Search events").fill("_777");
  await says(page.locator("#events .count"), "11 of 10,000");
  await list.locator(".action").nth(1).click();
  await becomes(() => rig.say("/plays"), /"step_7770"/);
});
