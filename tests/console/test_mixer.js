import assert from "node:assert/strict";

import { TABLET, eventually } from "./rig.js";
import {
  LOOP,
  becomes,
  holds,
  labelled,
  middleOf,
  says,
  scenario,
  shows,
  swipe,
  tab,
} from "./scenario.js";

const PROJECT = {
  buses: {
    music: { volume: -3, sends: { hall: -12 }, effects: [{ type: "eq" }, { type: "delay" }] },
    sfx: {},
    hall: {},
    steps: { parent: "music" },
  },
  events: { wind: { ...LOOP, bus: "sfx" } },
};

scenario("a fader follows others, and is set by keys, typing and a double-click", async (rig) => {
  const page = await rig.open(PROJECT);
  const names = await page.locator(".plate > :first-child").allTextContents();
  assert.equal(names[names.indexOf("music") + 1], "steps");
  assert.equal(names.at(-1), "master");

  const fader = labelled(page, "music volume");
  await rig.say("/bus/music/volume", -20);
  await shows(fader, "−20.0 dB");
  await fader.press("ArrowUp");
  await fader.press("PageUp");
  await holds(rig, "/bus/music/volume", -13.5);
  await page.keyboard.type("-7.5 dB\n");
  await holds(rig, "/bus/music/volume", -7.5);
  await page.keyboard.type("1,5\n");
  assert.match(await page.locator(":focus").evaluate((box) => box.validationMessage), /number/);
  await page.keyboard.press("Escape");
  await page.keyboard.press("ArrowDown");
  await holds(rig, "/bus/music/volume", -8);
  await fader.dblclick();
  await holds(rig, "/bus/music/volume", -3);
});

scenario("neither another client nor a reload takes a fader out of the hand", async (rig) => {
  const page = await rig.open(PROJECT);
  const fader = labelled(page, "sfx volume");
  const { x, y } = await middleOf(fader);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x, y + 50);
  await eventually(async () => assert.ok((await rig.numbers("/bus/sfx/volume"))[0] < -4));
  const held = await fader.getAttribute("aria-valuetext");

  await rig.say("/bus/sfx/volume", -40);
  await rig.say("/define", "buses: {late: {}}");
  await rig.say("/bus/hall/volume", -1);
  await shows(labelled(page, "hall volume"), "−1.0 dB");
  await page.waitForTimeout(400); // The value is read back meanwhile, and no rebuild may come.
  assert.equal(await fader.getAttribute("aria-valuetext"), held);
  assert.equal(await page.locator(".held").count(), 1);

  await page.mouse.up();
  await labelled(page, "late volume").waitFor();
  await shows(fader, "−40.0 dB");
  assert.equal(await page.locator(":focus").getAttribute("aria-label"), "sfx volume");

  await page.keyboard.type("-1");
  const fetched = page.waitForEvent("requestfinished", (sent) => sent.url().endsWith("/project"));
  await rig.say("/define", "buses: {later: {}}");
  await fetched;
  await rig.say("/bus/hall/volume", -2);
  await shows(labelled(page, "hall volume"), "−2.0 dB");
  await page.keyboard.type("2\n");
  await holds(rig, "/bus/sfx/volume", -12);
  await labelled(page, "later volume").waitFor();
});

scenario("two fingers move two faders, and flicks across them move none", async (rig) => {
  const page = await rig.open(PROJECT, "mixer", TABLET);
  const from = [];
  for (const bus of ["sfx", "hall"]) from.push(await middleOf(labelled(page, `${bus} volume`)));
  await swipe(page, from, [
    { ...from[0], y: from[0].y + 400 },
    { ...from[1], y: from[1].y - 200 },
  ]);
  await holds(rig, "/bus/sfx/volume", -96);
  await holds(rig, "/bus/hall/volume", 12);

  await rig.say("/bus/music/lowpass", 500);
  await shows(labelled(page, "music lowpass"), "500 Hz");
  for (const [label, x, y] of [
    ["hall volume", -60, 12],
    ["music lowpass", 12, 60],
  ]) {
    const start = await middleOf(labelled(page, label));
    for (let i = 0; i < 2; i++) await swipe(page, [start], [{ x: start.x + x, y: start.y + y }]);
  }
  await labelled(page, "music mute").tap();
  await holds(rig, "/bus/music/mute", 1);
  await holds(rig, "/bus/hall/volume", 12);
  await holds(rig, "/bus/music/lowpass", 500);
  const mute = await labelled(page, "sfx mute").boundingBox();
  assert.ok(mute.width >= 36 && mute.height >= 40);
});

scenario("a meter shows its own bus, and falls when that is muted", async (rig) => {
  const page = await rig.open(PROJECT);
  const meter = labelled(page, "Bus sfx").locator(".meter");
  const bar = (name) => meter.evaluate((node, key) => +node.style.getPropertyValue(key), name);
  await rig.say("/post/wind");
  await eventually(async () => {
    const [rms, peak, hold] = [await bar("--rms"), await bar("--peak"), await bar("--hold")];
    assert.ok(0.2 < rms && rms < peak && peak <= hold);
  });
  await says(labelled(page, "sfx highest peak"), /^−\d+\.\d$/);
  await says(labelled(page, "music highest peak"), "−∞");

  await labelled(page, "sfx mute").click();
  await holds(rig, "/bus/sfx/mute", 1);
  await becomes(() => bar("--rms"), 0);
  await labelled(page, "sfx highest peak").click();
  await says(labelled(page, "sfx highest peak"), "−∞");
  await rig.say("/bus/music/solo", 1);
  await becomes(() => labelled(page, "music solo").getAttribute("aria-pressed"), "true");

  await tab(page, "Log");
  await says(labelled(page, "Clear all solos"), "Solo: music");
  await labelled(page, "Clear all solos").click();
  await holds(rig, "/bus/music/solo", 0);
  await rig.say("/bus/sfx/mute", 0);
  await eventually(async () => assert.ok((await rig.numbers("/bus/sfx/meter"))[0] > -60));
  await rig.say("/bus/sfx/mute", 1);
  await holds(rig, "/bus/sfx/meter", -96, -96);
  await tab(page, "Mixer");
  await says(labelled(page, "sfx highest peak"), /^−\d+\.\d$/);
});

scenario("the rack sets filters, effects and sends", async (rig) => {
  const page = await rig.open(PROJECT);
  await labelled(page, "music settings").click();
  const typed = [
    ["lowpass", "lowpass", "2k", 2000],
    ["delay time", "effect/delay/time", "500 ms", 0.5],
    ["lowpass", "lowpass", "3", 3000],
    ["delay time", "effect/delay/time", "250", 0.25],
    ["send hall", "send/hall", "-inf", -96],
  ];
  for (const [label, path, text, value] of typed) {
    await labelled(page, `music ${label}`).focus();
    await page.keyboard.type(`${text}\n`);
    await holds(rig, `/bus/music/${path}`, value);
  }
  await labelled(page, "music eq shape").selectOption("low_shelf");
  await becomes(() => rig.say("/bus/music/effect/eq/shape"), /low_shelf/);
  await labelled(page, "music eq bypass").press("Space");
  await holds(rig, "/bus/music/effect/eq/bypass", 1);
});
