import assert from "node:assert/strict";

import {
  LOOP,
  becomes,
  holds,
  labelled,
  pressed,
  rebuild,
  says,
  scenario,
  tab,
} from "./scenario.js";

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

scenario("each voice has its own reason, and every play a row", async (rig) => {
  const page = await rig.open(
    {
      parameters: { mix: { min: 1, max: 2 } },
      buses: { sfx: {}, music: {} },
      acoustics: {
        settings: { max_players: 1 },
        zones: {
          hut: {
            box: [
              [-9, -9, -9],
              [9, 9, 9],
            ],
          },
        },
      },
      events: {
        engine: {
          bus: "sfx",
          parameter: "mix",
          blend: [
            { ...LOOP, root: 1 },
            { ...LOOP, root: 2 },
          ],
        },
        wind: LOOP,
      },
    },
    "voices",
  );
  const rows = page.locator(".voices").getByRole("option");
  const why = labelled(page, "Why");
  await rig.say("/emitter/Épée/post/engine");
  await rig.say("/post", "wind", "as", "near", "position", 1, 0, 0);
  await rig.say("/post", "wind", "as", "far", "position", 5, 0, 0);
  await rig.say("/post", "wind", "delay", 600);
  await rows.filter({ hasText: "waiting" }).waitFor();
  await rows.filter({ hasText: "over cap" }).click();
  await says(why, /max_players/);
  await rows.filter({ hasText: "silent layer" }).click();
  await says(why, /Virtual, silent layer.*blend\s+mix\s+−∞/s);

  await labelled(page, "Search voices").fill("epee");
  await says(page.locator("#view .count"), "2 of 5");
  await rows.filter({ hasText: "real" }).click();
  await rig.say("/bus/music/solo", 1);
  await says(why, /The bus music is soloed/);
  await rows.filter({ hasText: "soloed out" }).waitFor();
  await rig.say("/bus/sfx/mute", 1);
  await rows.filter({ hasText: "muted" }).waitFor();
  await says(why, /The bus sfx is muted/);

  await page.getByText("Freeze").click();
  await rig.say("/stop");
  await rebuild(rig);
  await pressed(page.locator(":focus"), true);
  await says(rows.and(page.locator("[aria-selected=true]")), /muted/);
  await says(why, /The bus sfx is muted/);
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
  await says(labelled(page, "Why"), /Virtual, loading. Its play is waiting.*bank\s+forest/s);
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
  for (const name of ["Map", "Log"]) await tab(page, name);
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
    sent.filter((packet) => !/^\/(stat|loudness|changes|sync)/.test(packet)),
    [],
  );
});
