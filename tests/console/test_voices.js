import assert from "node:assert/strict";

import { LOOP, becomes, holds, labelled, says, scenario } from "./scenario.js";

scenario("a voice says why it is virtual, and a click why it is quiet", async (rig) => {
  const project = { buses: { sfx: { volume: -9 } }, events: { wind: { ...LOOP, bus: "sfx" } } };
  const page = await rig.open(project, "voices");
  const rows = page.locator(".voices").getByRole("option");
  const why = labelled(page, "Why");
  await rig.say("/post", "wind", "as", "near", "volume", -2);
  await rig.say("/post", "wind", "as", "far", "position", 500, 0, 0);
  await becomes(() => rows.locator(".state").allTextContents(), ["real", "past max distance"]);
  await rows.last().click();
  await says(why, /further away than/);
  await page.keyboard.press("ArrowUp");
  await says(why, /bus\s+sfx\s+−9.0 dB.*total\s+wind.wav\s+−11.0 dB/s);

  await labelled(page, "Which voices").selectOption("virtual");
  await says(page.locator("#view .count"), "1 of 2");
  await page.getByText("Stop play").click();
  await says(why, /ended/);
  await holds(rig, "/stat/errors", 0);
});

scenario("a play that is loading has a row, and says why and from which bank", async (rig) => {
  const events = { gust: { ...LOOP, preload: false }, line: { event: "gust", delay: 600 } };
  rig.writeProject({ events }, "forest.yaml");
  const banks = { forest: { include: "forest.yaml", loaded: true } };
  const page = await rig.open({ banks }, "voices");
  // A real wait is too short to be seen, so a delayed play is passed off as one that is loading.
  await page.routeWebSocket(/./, (socket) =>
    socket.connectToServer().onMessage((packet) => {
      socket.send(Buffer.from(packet.toString("latin1").replace("waiting", "loading"), "latin1"));
    }),
  );
  await page.reload();
  await rig.say("/post/gust");
  await holds(rig, "/stat/waits", 1);
  await rig.say("/stop");
  await rig.say("/post/line");
  const rows = page.locator(".voices").getByRole("option");
  await becomes(() => rows.locator(".state").allTextContents(), ["loading"]);
  assert.doesNotMatch(await rows.innerText(), /undefined|NaN/);
  await rows.click();
  await says(labelled(page, "Why"), /bank\s+forest\s+Virtual, loading. Its play is waiting/);
});

scenario("a play that is queued has a row, and says why", async (rig) => {
  const groups = { speech: { when_full: "queue" } };
  const events = { line: { ...LOOP, group: "speech" } };
  const page = await rig.open({ groups, events }, "voices");
  await rig.say("/post/line");
  await rig.say("/post/line");
  const rows = page.locator(".voices").getByRole("option");
  const states = async () => (await rows.locator(".state").allTextContents()).sort();
  await becomes(states, ["queued", "real"]);
  await rows.filter({ hasText: "queued" }).click();
  await says(labelled(page, "Why"), /Virtual, queued. Its play is waiting for a place/);
  await rig.say("/group/speech/skip");
  await becomes(states, ["real"]);
  await holds(rig, "/stat/errors", 0);
});

scenario("10,000 voices take a few rows", async (rig) => {
  const crowd = { actions: Array(100).fill({ post: "row" }) };
  const row = { layers: Array(100).fill(LOOP) };
  const settings = { voices: { real: 8, virtual: 12000 } };
  const page = await rig.open({ settings, events: { crowd, row } }, "voices");
  await rig.say("/post/crowd");
  await says(page.locator("#view .count"), "10,000");
  assert.ok((await page.locator(".voices").getByRole("option").count()) < 60);
  await says(page.locator("#connection"), "Connected");
});

scenario("nothing is polled for a view that has been left", async (rig) => {
  const page = await rig.open({}, "voices");
  for (const name of ["Map", "Log"]) await page.getByRole("tab", { name }).click();
  const sent = await page.evaluate(async () => {
    const packets = [];
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (bytes) {
      packets.push(new TextDecoder().decode(bytes));
      send.call(this, bytes);
    };
    while (packets.length < 50) await new Promise((resolve) => setTimeout(resolve, 50));
    return packets;
  });
  assert.deepEqual(
    sent.filter((packet) => !/^\/(stat|loudness|sync)/.test(packet)),
    [],
  );
});
