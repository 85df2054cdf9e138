import { FLASH_GAME } from "./support/flash.ts";
import { decode } from "./support/image.ts";
import { pixiGame } from "./support/pages.ts";
import { expect, test } from "./support/test.ts";

const YELLOW = [255, 201, 51, 255];

for (const clock of ["realtime", "stepped"]) {
  test(`a filmstrip has each frame around the trigger on the ${clock} clock`, async ({ open }) => {
    const game = await open(FLASH_GAME, { clock });
    for (const way of [{}, { source: "screen" }, { source: "screen", via: "html2canvas" }]) {
      const now = await game.call("get_value", { member: "state.frame" });
      const { capture, frame, onMetError } = await game.waitFor(
        { member: "Time.timeScale", value: 1, for_frames: 5 },
        { on_met: { capture: { ...way, before: 3, after: 2 } } },
      );
      expect(onMetError).toBeUndefined();
      expect(capture.frame).toBe(frame);
      expect(capture.filmstrip.map((cell) => cell.frame - frame)).toEqual([-3, -2, -1, 0, 1, 2]);
      const sheet = decode(capture);
      for (const { frame: shown, x, y, width, height } of capture.filmstrip) {
        const painted = shown - now.frame + now.value;
        const colour = [painted >> 8, painted & 255, 0, 255];
        expect([width, height, sheet.at(x, y), sheet.at(x + 99, y + 99)]).toEqual([
          200,
          100,
          colour,
          colour,
        ]);
        if (way.source) expect(sheet.at(x + 175, y + 25)).toEqual(colour);
        expect(sheet.at(x - 2, y + 50).join() === YELLOW.join()).toBe(shown === frame);
      }
    }
  });
}

test("a filmstrip that is cut short keeps the frames that it has", async ({ open }) => {
  const game = await open(FLASH_GAME, { clock: "stepped" });
  const capture = { before: 5, after: 5, max_resolution: 300 };
  const wait = await game.arm(
    { member: "Time.frameCount", op: "changed" },
    { on_met: { capture } },
  );
  const { frame } = await game.call("editor_step", { frames: 3 });
  expect(await wait.status()).toMatchObject({ state: "pending" });
  const { result, warnings } = await game.exec("wait_cancel", { wait_id: wait.waitId });
  expect(result).toMatchObject({ state: "met", frame: frame - 2 });
  expect(result.capture.filmstrip.map((cell) => cell.frame)).toEqual([frame - 2, frame - 1, frame]);
  expect(decode(result.capture).width).toBeLessThanOrEqual(300);
  expect(warnings).toEqual([expect.stringContaining("3 of 11 frames")]);
});

test("a filmstrip over a limit is refused when armed", async ({ open }) => {
  const game = await open(pixiGame("", { init: { width: 1600, height: 1000 } }), {
    clock: "stepped",
  });
  const arm = (on_met) => game.arm({ member: "Time.frameCount", value: -1 }, { on_met });
  await expect(arm({ capture: { before: 100, after: 20 } })).rejects.toThrow("at most 120 frames");
  await expect(arm({ capture: { after: 1 }, pause: true })).rejects.toThrow("no frames would come");
  const first = await arm({ capture: { before: 50 } });
  await expect(arm({ capture: { after: 50 } })).rejects.toThrow(
    /on_met.capture: .*623 MiB.*limit is 512 MiB/,
  );
  await first.cancel();
  expect(await (await arm({ capture: { after: 50 } })).status()).toMatchObject({
    state: "pending",
  });
});

test("a filmstrip of the canvas leaves out the frames before there was one", async ({ open }) => {
  const game = await open("<p>Loading</p>", { clock: "stepped" });
  const condition = { expression: "window.painted === 2" };
  const wait = await game.arm(condition, { on_met: { capture: { before: 5 } } });
  const { frame } = await game.step(2);
  await game.page.evaluate(() => {
    const context = document.body.appendChild(document.createElement("canvas")).getContext("2d");
    requestAnimationFrame(function paint() {
      context.fillRect(0, 0, 9, 9);
      window.painted = (window.painted ?? 0) + 1;
      requestAnimationFrame(paint);
    });
  });
  const { capture } = await wait.result();
  expect(capture.filmstrip.map((cell) => cell.frame)).toEqual([frame + 1, frame + 2]);
});
