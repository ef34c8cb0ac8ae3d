import assert from "node:assert/strict";

import { LOOP, becomes, holds, labelled, says, scenario, shows, tab } from "./scenario.js";

const PROJECT = {
  buses: { music: { volume: -3 }, sfx: { lowpass: 8000 } },
  events: { "air/wind": { ...LOOP, volume: [-6, -2] }, "air/gust": LOOP },
};

scenario("changes are marked and listed, and saved or reverted, some or all", async (rig) => {
  const page = await rig.open(PROJECT);
  const marks = () =>
    page.locator(".changed").evaluateAll((nodes) => nodes.map((node) => node.dataset.mark));
  const list = page.locator(".changes");
  await labelled(page, "Search events").fill("wind");
  await shows(labelled(page, "Event air/wind volume"), "−4.0 dB");
  await labelled(page, "Event air/wind volume").press("PageDown");
  await labelled(page, "music volume").press("PageUp");
  await rig.say("/bus/sfx/lowpass", 500);
  await rig.say("/bus/sfx/solo", 1);
  await becomes(marks, [
    "/event/air/wind",
    "/event/volume/air/wind",
    "/bus/music/volume",
    "/bus/sfx",
  ]);
  assert.equal(await page.locator("#tab-changes").getAttribute("data-badge"), "3");

  await tab(page, "Changes");
  await says(list, /sfx\s+lowpass\s+8 kHz\s+500 Hz/);
  await says(list, /air\/wind\s+volume\s+−4.0 dB\s+−10.0 dB/);
  await labelled(page, "Revert /bus/sfx/lowpass").click();
  await holds(rig, "/bus/sfx/lowpass", 8000);
  await labelled(page, "Search changes").fill("music");
  await page.getByText("Save 1").click();
  await says(page.locator(".outcome"), "Saved 1 value.");
  const saved = { ...PROJECT, buses: { ...PROJECT.buses, music: { volume: 3 } } };
  assert.deepEqual(JSON.parse(rig.readProject()), saved);

  await rig.say("/define", "buses: {loose: {}}");
  await rig.say("/bus/loose/mute", 1);
  await labelled(page, "Search changes").fill("");
  await says(list, /loose\s+mute\s+off\s+on/);
  await page.getByText("Save all").click();
  await says(page.locator(".outcome"), /Saved 1 value.\s+.*\/bus\/loose\/mute/);
  assert.deepEqual(JSON.parse(rig.readProject()).events["air/wind"].volume, [-12, -8]);
  await page.getByText("Revert all").click();
  await says(list, /The mix is as the project has it/);
  await becomes(marks, []);
  await page.getByText("Undo").click();
  await holds(rig, "/bus/loose/mute", 1);
});
