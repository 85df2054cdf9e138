import fc from "fast-check";
import { pollingGame, read } from "./support/input.ts";
import { expect, test } from "./support/test.ts";

const frame = fc.nat(8);
const frames = fc.integer({ min: 1, max: 6 });
const key = fc.constantFrom("Space", "a", "A", "Shift+KeyW", "Control", "é");
const place = { x: fc.nat(299), y: fc.nat(199) };
const device = fc.oneof(
  fc.record({ button: fc.constantFrom("left", "middle", "right") }),
  fc.record({ pointer_type: fc.constant("touch"), finger: fc.nat(2) }),
);
const pointing = fc.oneof(
  fc.record({ frame, ...place, action: fc.constantFrom("down", "up", "move") }),
  fc.record({ frame, ...place, frames }),
  fc.record({ frame, ...place, frames, action: fc.constant("drag"), to: fc.record(place) }),
);
const events = fc.array(
  fc.oneof(
    fc.record({ frame, key, action: fc.constantFrom("down", "up", "type") }),
    fc.record({ frame, key, frames }),
    fc.tuple(pointing, device).map(([action, using]) => ({ ...action, ...using })),
  ),
  { minLength: 1, maxLength: 10 },
);

test("whatever is playing when it fails or is paused, nothing stays down, and the record replays", async ({
  open,
  page,
}) => {
  const logged = [
    "keydown",
    "keyup",
    "pointerdown",
    "pointermove",
    "pointerup",
    "click",
    "touchend",
  ];
  const script = `window.note = (e) => [state.frame, e.type, e.key, e.pointerId, e.clientX, e.timeStamp].join()`;
  const game = await open(pollingGame({ logged, script }), { clock: "stepped" });

  await fc.assert(
    fc.asyncProperty(events, frame, fc.boolean(), async (list, cutAt, pauses) => {
      const failing = { frame: cutAt + 1, target: { label: "Nothing" }, timeout_s: 0 };
      if (pauses) {
        const value = Number(await read(game, "Time.frameCount")) + cutAt + 1;
        await game.arm({ member: "Time.frameCount", value }, { on_met: { pause: true } });
      }
      const outcome = await game.exec("play_input", {
        timeline: { version: 1, events: [...list, failing] },
      });
      expect(outcome.errorCode ?? outcome.result.interrupted).toBeTruthy();
      expect(await read(game, "state.held")).toEqual([]);
    }),
    { seed: 1, numRuns: 50 },
  );

  const [played, timeline] = [await page.evaluate("state"), await game.call("get_input_timeline")];
  await game.goto(page.url());
  await game.call("play_input", { timeline });
  expect(await page.evaluate("state")).toEqual(played);
});

test("a full record keeps the start of the run, and says where it stops", async ({ open }) => {
  const game = await open(pollingGame(), { clock: "stepped" });
  const drags = Array.from({ length: 10 }, (_, finger) => ({
    ...{ frame: 0, action: "drag", pointer_type: "touch", finger, frames: 1100 },
    ...{ x: 1, y: 1, to: { x: 2, y: 2 } },
  }));
  const { endFrame } = await game.call("play_input", { timeline: { version: 1, events: drags } });

  const { result: timeline, warnings } = await game.exec("get_input_timeline");
  expect(timeline.truncated).toBe(true);
  expect(timeline.end).toBeLessThan(endFrame);
  expect(warnings).toEqual([expect.stringContaining(`stops at frame ${timeline.end}`)]);
  await game.goto((await game.status()).url);
  expect(await game.call("play_input", { timeline })).toMatchObject({ endFrame: timeline.end });
});
