import assert from "node:assert/strict";

import { LOOP, becomes, holds, labelled, says, scenario, shows } from "./scenario.js";

const PROJECT = {
  parameters: { rpm: { max: 8000 }, gear: { labels: ["low", "high"] }, fuel: { read_only: true } },
  selectors: { floor: { labels: ["dirt", "wood"] } },
  modulation: {
    controls: { duck: { kind: "volume", address: "music/duck" } },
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
  await labelled(page, "Play").click();
  await becomes(rpms, [1000, 8000, 8000]);
  await labelled(page, "Events to audition").press("Escape");
  await becomes(rpms, [1000]);
  await page.getByText("Stop every play").click();
  await holds(rig, "/stat/plays", 0);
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

  await labelled(page, "Control music/duck").press("PageDown");
  await holds(rig, "/modulator/duck", -6);
  await labelled(page, "Control music/duck").press("Delete");
  await shows(labelled(page, "Control music/duck"), "0.0 dB");
  await labelled(page, "Stages of talk").click();
  await labelled(page, "talk music/duck").press("PageUp");
  await labelled(page, "Mix talk active").click();
  await holds(rig, "/modulator/duck", -6);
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
