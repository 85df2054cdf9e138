import { BLACK, BLUE, decode, distance, GREEN, RED } from "./support/image.ts";
import { canvasGame, pixiGame } from "./support/pages.ts";
import { expect, idle, runFrames, test } from "./support/test.ts";

const RED_SQUARE = `state.square = box("Square", 0xff0000, 10, 10);`;

for (const preferWebGLVersion of [2, 1]) {
  test(`WebGL ${preferWebGLVersion} is captured from a timer and while paused`, async ({
    open,
    page,
  }) => {
    const game = await open(pixiGame(RED_SQUARE, { init: { preferWebGLVersion } }));
    const running = await page.evaluate(
      `new Promise((resolve) => setTimeout(() => resolve(sameframe.call("capture_game_view")), 20))`,
    );
    const { frame } = await game.call("editor_pause");
    await idle(game, preferWebGLVersion === 2 ? 2 : 0.1);
    const paused = await game.call("capture_game_view");
    for (const capture of [running, paused]) {
      expect([decode(capture).at(15, 15), decode(capture).at(15, 85)]).toEqual([RED, BLACK]);
    }
    expect(paused).toEqual({
      frame,
      source: "camera",
      width: 200,
      height: 100,
      scale: 1,
      encoding: "png",
      bytes: Buffer.from(paused.base64, "base64").length,
      base64: expect.any(String),
    });
    expect(
      await page.evaluate("app.renderer.gl.getContextAttributes().preserveDrawingBuffer"),
    ).toBe(false);
  });
}

test("values are read right after the render, and a paused capture is of that render", async ({
  open,
}) => {
  const game = await open(
    pixiGame(`${RED_SQUARE}
      state.shown = "red";
      const show = (name) => { state.shown = state.square.tint = name; };
      app.ticker.add(() => show("red"));
      app.ticker.add(() => show("blue"), undefined, PIXI.UPDATE_PRIORITY.UTILITY);`),
  );
  const result = await game.waitFor(
    { member: "state.shown", value: "red" },
    { on_met: { capture: {}, pause: true } },
  );
  expect(decode(result.capture).at(15, 15)).toEqual(RED);
  expect((await game.call("get_value", { member: "state.shown" })).value).toBe("blue");
  expect(decode(await game.call("capture_game_view")).at(15, 15)).toEqual(RED);
});

test("after a command changes a paused scene, it is repainted without changing the game", async ({
  open,
  page,
}) => {
  const game = await open(
    pixiGame(`${RED_SQUARE}
      state.renders = 0;
      state.square.onRender = () => state.renders++;
      sameframe.registerCommand({ name: "paint", description: "Paints.", handler: () => { state.square.tint = 0x00ff00; } });`),
  );
  const { frame } = await game.call("editor_pause");
  const renders = await page.evaluate("state.renders");
  const wait = await game.arm(
    { member: "state.square.tint", value: 0x00ff00 },
    { on_met: { capture: {} } },
  );
  await game.call("paint");
  const result = await wait.result();
  expect(result).toMatchObject({ frame, betweenFrames: true, framesObserved: 0 });
  for (const capture of [
    result.capture,
    await game.call("capture_game_view", { source: "screen" }),
  ]) {
    expect(capture).toMatchObject({ frame, repainted: true });
    expect(decode(capture).at(15, 15)).toEqual(GREEN);
  }
  await game.call("capture_scene_view");
  expect(await page.evaluate("state.renders")).toBe(renders);
});

test("a game that renders on demand is not captured blank", async ({ open }) => {
  const game = await open(pixiGame(`${RED_SQUARE} app.render();`, { init: { autoStart: false } }));
  await runFrames(game, 3);
  expect(decode(await game.call("capture_game_view")).at(15, 15)).toEqual(RED);
});

test("a plain 2D canvas is captured running and paused", async ({ open, page }) => {
  const game = await open(
    canvasGame(
      `window.fill = (colour) => { context.fillStyle = colour; context.fillRect(0, 0, 9, 9); }; fill("red");`,
    ),
  );
  expect(decode(await game.call("capture_game_view")).at(4, 4)).toEqual(RED);
  await game.call("editor_pause");
  await page.evaluate(`fill("blue")`);
  expect(decode(await game.call("capture_game_view")).at(4, 4)).toEqual(BLUE);
  await expect(game.call("capture_scene_view")).rejects.toMatchObject({ errorCode: "unsupported" });
});

for (const init of [{ antialias: true }, { backgroundAlpha: 0 }]) {
  test(`camera matches the browser with a filter and ${JSON.stringify(init)}`, async ({
    open,
    page,
  }) => {
    const game = await open(
      pixiGame(
        `app.stage.addChild(new PIXI.Graphics().circle(50, 50, 33.3).fill({ color: 0xff8040, alpha: 0.5 }));
        box("Blurred", 0x40ff80, 120, 30, 40).filters = [new PIXI.BlurFilter({ strength: 6 })];`,
        { init },
      ),
    );
    const shoot = () =>
      page.screenshot({ clip: { x: 0, y: 0, width: 200, height: 100 }, omitBackground: true });
    const before = await shoot();
    const capture = decode(await game.call("capture_game_view"));
    const premultiplied = (data) =>
      Array.from(data, (value, at) => (at % 4 === 3 ? value : (value * data[at | 3]) / 255));
    expect(
      distance(premultiplied(capture.data), premultiplied(decode(before).data)),
    ).toBeLessThanOrEqual(1);
    expect(capture.at(50, 50)[0]).toBeGreaterThan(120);
    await game.call("capture_scene_view");
    expect((await shoot()).equals(before)).toBe(true);
  });
}

test("a lost context is a named error, and a restored one is captured again", async ({
  open,
  page,
}) => {
  const game = await open(
    pixiGame(`${RED_SQUARE} window.loser = app.renderer.gl.getExtension("WEBGL_lose_context");`),
  );
  const until = (event, action) =>
    page.evaluate(
      `new Promise((resolve) => { app.canvas.addEventListener("${event}", () => resolve()); loser.${action}(); })`,
    );
  for (const command of ["editor_play", "editor_pause"]) {
    await game.call(command);
    await until("webglcontextlost", "loseContext");
    await expect(game.call("capture_game_view")).rejects.toMatchObject({
      errorCode: "context_lost",
    });
    const result = await game.waitFor(
      { member: "Time.timeScale", value: 1 },
      { on_met: { capture: {} } },
    );
    expect(result).toMatchObject({
      state: "met",
      onMetError: expect.stringContaining("context is lost"),
    });
    expect(result).not.toHaveProperty("capture");
    expect(result).not.toHaveProperty("error");
    await until("webglcontextrestored", "restoreContext");
    expect(decode(await game.call("capture_game_view")).at(15, 15)).toEqual(RED);
  }
});

test("width, height and target frame the image", async ({ open }) => {
  const game = await open(pixiGame(`${RED_SQUARE} box("Away", 0x0000ff, 500, 0);`));
  const sized = (parameters) => game.call("capture_game_view", parameters);
  expect(await sized({ width: 100 })).toMatchObject({ width: 100, height: 50, scale: 0.5 });
  expect(await sized({ height: 200 })).toMatchObject({ width: 400, height: 200, scale: 2 });
  expect(await sized({ width: 100, height: 100 })).toMatchObject({ scale: 0.5, scaleY: 1 });
  expect(await sized({ max_resolution: 999 })).toMatchObject({ width: 200 });
  for (const way of [{}, { source: "screen" }, { source: "screen", via: "html2canvas" }]) {
    const cropped = await sized({ ...way, target: "/Square" });
    expect(cropped).toMatchObject({ width: 20, height: 20, origin: { x: 10, y: 10 } });
    expect(distance(decode(cropped).data, Array(400).fill(RED).flat())).toBe(0);
  }
  await expect(sized({ target: "/Away" })).rejects.toMatchObject({ errorCode: "off_screen" });
  await expect(sized({ height: 8000 })).rejects.toThrow("at most 8192 px");
});

test("the scene view shows what is off the canvas, and leaves hit tests as they were", async ({
  open,
  page,
}) => {
  const game = await open(
    pixiGame(`${RED_SQUARE} box("Away", 0x0000ff, -200, 200, 60); app.stage.x = 30;`),
  );
  await game.call("editor_pause");
  const capture = await game.call("capture_scene_view");
  const at = (x, y) =>
    decode(capture).at(
      Math.round((x - capture.origin.x) * capture.scale),
      Math.round((y - capture.origin.y) * capture.scale),
    );
  expect(capture.source).toBe("scene");
  expect([at(-140, 240), at(50, 25), at(150, 70)]).toEqual([BLUE, RED, BLACK]);
  expect(await page.evaluate("state.square.worldTransform.tx")).toBe(40);
});

test.describe("at device pixel ratio 2", () => {
  test.use({ deviceScaleFactor: 2 });

  test("max_resolution shrinks the image, and scale maps its points to clicks", async ({
    open,
    page,
  }) => {
    const init = { width: 640, height: 360, resolution: 2, autoDensity: true };
    const game = await open(
      pixiGame(
        `box("Button", 0xff0000, 500, 300).on("click", () => { state.clicked = true; }).eventMode = "static";`,
        { init },
      ),
    );
    expect(await game.call("capture_game_view")).toMatchObject({
      width: 1280,
      height: 720,
      scale: 2,
    });
    for (const way of [{}, { source: "screen" }, { source: "screen", via: "html2canvas" }]) {
      const capture = await game.call("capture_game_view", { ...way, max_resolution: 800 });
      expect(capture).toMatchObject({ width: 800, height: 450, scale: 1.25 });
      expect(decode(capture)).toMatchObject({ width: 800, height: 450 });
      expect(decode(capture).at(637, 387)).toEqual(RED);
    }
    await page.mouse.click(637 / 1.25, 387 / 1.25);
    expect(await page.evaluate("state.clicked")).toBe(true);
  });
});
