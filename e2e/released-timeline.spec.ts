import { readFileSync } from "node:fs";
import { attach } from "sameframe/playwright";
import { decode } from "./support/image.ts";
import { expect, test } from "./support/test.ts";

// Users store timelines and baselines. If this fails, theirs break too: never record it anew.
const stored = (name) => readFileSync(new URL(`released/${name}`, import.meta.url));

test("a timeline from the first release replays to the image that it gave then", async ({
  open,
}) => {
  const game = await open(`${stored("game.html")}`, { clock: "stepped", seed: 7 });
  const timeline = `${stored("timeline.json")}`;
  await game.call("play_input", { timeline });

  const [now, then] = [decode(await game.call("capture_game_view")), decode(stored("frame.png"))];
  expect([now.width, now.height]).toEqual([then.width, then.height]);
  expect(now.data.equals(then.data), "the pixels are those of released/frame.png").toBe(true);
  expect(await game.call("get_input_timeline")).toEqual(JSON.parse(timeline));
});

test("a version 1 recording keeps to its checkpoints, and ends on the same image", async ({
  page,
  site,
}) => {
  const game = await attach(page);
  await game.replay(`${stored("recording.json")}`, { url: site.page(`${stored("game.html")}`) });
  const now = decode(await game.call("capture_game_view"));
  expect(now.data.equals(decode(stored("frame.png")).data)).toBe(true);
});
