import fc from "fast-check";
import { BLUE, decode, distance, GREEN, RED } from "./support/image.ts";
import { pixiGame } from "./support/pages.ts";
import { expect, runFrames, test } from "./support/test.ts";

/**
 * A blue WebGL world, a 2D layer of half its resolution with a sprite, and a meter beside them. While
 * `state.flash` is 1, which lasts one frame, the world is red and the sprite is on the right.
 */
const STACK = `<div id="game" style="position: relative; margin: 10px; width: 80px">
  <canvas id="sprites" width="40" height="20"
    style="position: absolute; width: 80px; image-rendering: pixelated; pointer-events: none"></canvas>
  <canvas id="world" width="80" height="40" style="display: block"></canvas>
</div><canvas id="meter" width="30" height="10"></canvas><script>
  const [gl, pen] = [world.getContext("webgl2"), sprites.getContext("2d")];
  meter.getContext("2d").fillRect(0, 0, 30, 10);
  const state = (window.state = { flash: 0 });
  sameframe.expose({ state });
  requestAnimationFrame(function loop() {
    const on = --state.flash === 1;
    gl.clearColor(+on, 0, +!on, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
    pen.clearRect(0, 0, 40, 20);
    pen.fillStyle = "#0f0";
    pen.fillRect(on ? 30 : 0, 0, 10, 10);
    requestAnimationFrame(loop);
  });
</script>`;

const probe = (image, x = 0, y = 0) =>
  [5, 75].flatMap((across) => [5, 35].map((down) => image.at(x + across, y + down)));
const [RESTING, FLASHING] = [
  [GREEN, BLUE, BLUE, BLUE],
  [RED, RED, GREEN, RED],
];

async function catchFlash(game, capture = {}) {
  // Stepped time stands still on the last flash.
  await runFrames(game, 1);
  const wait = await game.arm({ member: "state.flash", value: 1 }, { on_met: { capture } });
  await game.page.evaluate("state.flash = 4");
  return (await wait.result()).capture;
}

for (const clock of ["stepped", "realtime"]) {
  test(`stacked canvases are one picture of the very frame, ${clock}`, async ({ open, page }) => {
    const game = await open(STACK, { clock });
    const capture = async (options) => decode(await game.call("capture_game_view", options));
    const resting = await capture();
    expect([resting.width, resting.height, probe(resting)]).toEqual([80, 40, RESTING]);
    expect(probe(decode(await catchFlash(game)))).toEqual(FLASHING);
    const strip = await catchFlash(game, { before: 1, after: 1 });
    const cells = strip.filmstrip.map(({ x, y }) => probe(decode(strip), x, y));
    expect(cells).toEqual([RESTING, FLASHING, RESTING]);

    await game.call("editor_pause");
    await page.evaluate(`sprites.style.cssText += "; left: -10px; top: 4px; opacity: 0.5"`);
    const moved = await game.call("capture_game_view");
    // Of two canvases as large as each other, points count from the first.
    expect(moved).toMatchObject({ width: 90, height: 44, scale: 1, origin: { x: 0, y: -4 } });
    expect(distance(decode(moved).at(15, 10), [0, 128, 127, 255])).toBeLessThanOrEqual(1);
    for (const via of ["browser", "html2canvas"]) {
      const screen = await capture({ source: "screen", via });
      expect(distance(screen.at(15, 10), [0, 128, 127, 255])).toBeLessThanOrEqual(2);
    }
    await page.evaluate(`sprites.style.visibility = "hidden"`);
    expect(probe(await capture())).toEqual([BLUE, BLUE, BLUE, BLUE]);
  });

  test(`a one-frame state of a stack is caught 100 times of 100, ${clock} @slow`, async ({
    open,
  }) => {
    const game = await open(STACK, { clock });
    for (let round = 0; round < 100; round++)
      expect(probe(decode(await catchFlash(game)))).toEqual(FLASHING);
  });
}

test("the canvas option picks one canvas of a stack", async ({ open }) => {
  const game = await open(STACK, { clock: "stepped", canvas: "#world" });
  expect(probe(decode(await game.call("capture_game_view")))).toEqual([BLUE, BLUE, BLUE, BLUE]);
});

test("canvases are stacked in the order in which the browser paints them, and turned as it turns them", async ({
  open,
  page,
}) => {
  // Each pair shares a pixel that no third one is drawn on, so the picture shows the whole order.
  const game = await open(
    `<style>div, canvas { display: block; width: 8px; height: 8px; margin-bottom: -8px }
      div { height: 0; margin: 0 }</style>
    <div><div><canvas></canvas></div><canvas></canvas></div><div><canvas></canvas></div><script>
      document.querySelectorAll("canvas").forEach((canvas, index) => {
        const pen = Object.assign(canvas, { width: 8, height: 8 }).getContext("2d");
        pen.fillStyle = ["red", "lime", "blue"][index];
        for (const x of [index, (index + 1) % 3]) pen.fillRect(x, 0, 1, 1);
      });
    </script>`,
    { clock: "stepped" },
  );
  const style = fc.subarray([
    ...["position: relative", "z-index: -1", "z-index: 2", "z-index: 1"],
    ...["transform: scale(1)", "isolation: isolate", "position: sticky"],
  ]);
  const styles = fc.array(fc.oneof(fc.constant([]), style), { minLength: 6, maxLength: 6 });
  for (const sample of fc.sample(styles, { seed: 1, numRuns: 20 })) {
    await page.evaluate((all) => {
      for (const [index, element] of document.querySelectorAll("div, canvas").entries())
        element.style.cssText = all[index].join(";");
    }, sample);
    const row = async (options) => decode(await game.capture(options)).data.subarray(0, 12);
    const painted = await row({ source: "screen", via: "browser" });
    for (const options of [{ source: "camera" }, { source: "screen", via: "html2canvas" }])
      expect(await row(options), JSON.stringify([options, sample])).toEqual(painted);
  }

  for (const turn of [
    "scale: -1 1",
    "rotate: 90deg",
    "rotate: x 180deg",
    "transform: rotate(90deg) scaleX(-1)",
  ]) {
    await page.evaluate((style) => {
      for (const element of document.querySelectorAll("div, canvas")) element.style.cssText = "";
      document.querySelectorAll("canvas")[1].style.cssText = style;
    }, turn);
    const picture = async (source) => decode(await game.call("capture_game_view", { source })).data;
    const [camera, screen] = [await picture("camera"), await picture("screen")];
    const limeIn = (data) =>
      [...Array(64).keys()].filter((at) => data[at * 4] < 99 && data[at * 4 + 1] > 200);
    expect([limeIn(camera).length > 0, limeIn(camera)], turn).toEqual([true, limeIn(screen)]);
  }
});

test("two renderers that do not preserve their pictures are captured, read and pressed together", async ({
  open,
}) => {
  const game = await open(
    pixiGame(
      `box("Crate", 0xff0000, 100, 20, 60);
      const hud = new PIXI.Application();
      await hud.init({ width: 50, height: 50, backgroundAlpha: 0 });
      hud.canvas.style = "position: absolute; left: 120px; top: 10px";
      document.querySelector("#game").append(hud.canvas);
      const pause = box("Pause", 0x00ff00, 10, 20, 20, hud.stage);
      pause.eventMode = "static";
      pause.on("pointerdown", () => (state.paused = true));`,
    ),
  );
  expect(await game.getByLabel("Pause").click()).toMatchObject({ x: 140, y: 40 });
  await game.waitFor({ member: "state.paused", value: true });
  await game.call("editor_pause");
  const crop = decode(await game.getByLabel("Crate").capture());
  expect([crop.at(5, 5), crop.at(40, 20)]).toEqual([RED, GREEN]);
  await game.call("set_value", { target: { label: "Pause" }, member: "tint", value: 0x0000ff });
  const edited = await game.call("capture_game_view");
  expect([edited.repainted, decode(edited).at(105, 25), decode(edited).at(140, 40)]).toEqual([
    true,
    RED,
    BLUE,
  ]);
});
