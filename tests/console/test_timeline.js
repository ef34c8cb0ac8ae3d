import {
  LOOP,
  becomes,
  holds,
  labelled,
  middleOf,
  pressed,
  rebuild,
  says,
  scenario,
  tab,
} from "./scenario.js";

const PROJECT = {
  subtitles: "text.yaml",
  buses: { sfx: { volume: -9 } },
  groups: { speech: { when_full: "queue" } },
  events: {
    tick: { clip: "click.wav", bus: "sfx", volume: -2, cooldown: 600 },
    hum: { ...LOOP, limit: { plays: 1, steal: "oldest" }, tempo: 240 },
    line: { ...LOOP, group: "speech" },
  },
};

/** Returns whether some pixel of the first row is of this colour. */
function firstRowHas(canvas, colour) {
  const { data } = canvas.getContext("2d").getImageData(0, 13, canvas.width, 1);
  return data.some(
    (_, i) => i % 4 === 0 && colour.every((part, j) => Math.abs(data[i + j] - part) < 9),
  );
}

scenario("the timeline has every play, and says what became of it and why", async (rig) => {
  rig.writeProject({ line: "Who goes there?" }, "text.yaml");
  rig.writeClick();
  const page = await rig.open(PROJECT);
  await rig.say("/post/hum");
  await rig.say("/bus/sfx/volume", -10);
  for (const event of ["tick", "tick", "hum", "line", "line", "lnie"])
    await rig.say(`/emitter/hero/post/${event}`);
  await tab(page, "Timeline");
  const count = page.locator("#view .count");
  const rows = page.locator(".lanes").getByRole("option");
  const why = labelled(page, "Why");
  const canvas = page.locator(".lanes canvas");
  await says(count, "6 plays");
  await becomes(() => page.locator(".graphs").getAttribute("aria-label"), /2 real of 2.*%.*MiB/);

  const GREEN = [79, 209, 139];
  for (const [query, text, colour] of [
    ["tick finished", /Finished.*event\s+tick\s+−2.0 dB.*total\s+click.wav\s+−12.0 dB/s, GREEN],
    ["dropped hero", /Dropped by its event's cooldown at once/, [255, 112, 102]],
    ["stolen", /hum.*Stolen/s, [255, 112, 102]],
    ["queued", /Now queued/, [98, 184, 255]],
    ["goes there", /“Who goes there\?”/],
    ["lnie", /there is no event "lnie"/, [242, 189, 77]],
  ]) {
    await labelled(page, "Search the timeline").fill(query);
    await rows.click();
    await says(why, text);
    if (colour) await becomes(() => canvas.evaluate(firstRowHas, colour), true);
  }

  await labelled(page, "Search the timeline").fill("tick");
  await rows.first().click({ position: { x: 5, y: 5 } });
  await says(why, /cooldown/);
  await page.keyboard.type("++");
  await page.keyboard.press("ArrowLeft");
  await says(why, /Finished/);
  await pressed(page.getByText("Freeze"), true);
  await rig.say("/emitter/hero/post/tick");
  await holds(rig, "/stat/dropped", 2);
  await rebuild(rig);
  await says(count, "2 of 6 plays");
  await says(why, /Finished/);
  await page.getByText("Freeze").click();
  await says(count, "3 of 7 plays");
  const { x, y } = await middleOf(canvas);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 50, y);
  await page.mouse.up();
  await pressed(page.getByText("Freeze"), true);
});
