import { canvasGame, pixiGame } from "./support/pages.ts";
import { expect, test } from "./support/test.ts";

const COUNTING = pixiGame(`
  Object.assign(state, { held: 0, clicks: [], loads: ++sessionStorage.loads || (sessionStorage.loads = 1) });
  let down = false;
  addEventListener("keydown", () => (down = true));
  addEventListener("keyup", () => (down = false));
  app.canvas.addEventListener("click", (event) => state.clicks.push([event.offsetX, event.offsetY]));
  app.ticker.add(() => (state.held += down));
  for (const x of [1, 2]) app.stage.addChild(Object.assign(new PIXI.Container(), { label: "twin", x }));
`);

test("step, press, click, value, capture and reload are short forms of the commands", async ({
  open,
}) => {
  const game = await open(COUNTING, { clock: "stepped" });
  const { frame = 0 } = await game.status();
  expect(await game.step()).toEqual({ frame: frame + 1, stepped: 1 });
  expect(await game.step(9)).toEqual({ frame: frame + 10, stepped: 9 });
  expect(await game.capture({ width: 40 })).toMatchObject({ frame: frame + 10, width: 40 });

  await game.press("Space", { frames: 7, timeout: 30_000 });
  await game.click({ x: 12, y: 34 });
  expect(await game.value("state")).toMatchObject({ held: 7, clicks: [[12, 34]], loads: 1 });
  expect(await game.value("x", { target: { label: "twin", nth: 1 } })).toBe(2);
  await expect(game.value("x", { target: { label: "twin" } })).rejects.toMatchObject({
    errorCode: "ambiguous_target",
  });

  for (const loads of [2, 3]) {
    expect(await game.reload()).toMatchObject({ status: "ready", frame });
    expect(await game.value("state")).toMatchObject({ held: 0, loads });
  }
});

test("actions and waits take a timeout in milliseconds of game time", async ({ open }) => {
  const game = await open(COUNTING, { clock: "stepped" });
  const missing = game.getByLabel("missing");
  const never = { member: "state.held", value: -1 };
  for (const call of [
    (options) => game.waitFor(never, options),
    async (options) => (await game.arm(never, options)).result(),
    (options) => missing.waitFor(options),
    (options) => missing.click(options),
    (options) => missing.boundingBox(options),
  ]) {
    const before = await game.value("Time.frameCount");
    await expect(call({ timeout: 500 })).rejects.toThrow();
    // A click gives up on the frame after its last look.
    expect([30, 31]).toContain((await game.value("Time.frameCount")) - before);
    await expect(call({ timeout: 500, timeout_s: 1 })).rejects.toThrow("not both");
    await expect(call({ timeout: "5s" })).rejects.toThrow("a number of milliseconds");
  }
});

for (const clock of ["stepped", "realtime"] as const) {
  test(`input that reloads the game succeeds, and the next call reaches the new page (${clock})`, async ({
    open,
  }) => {
    const script = `
      state.loads = sessionStorage.loads = Number(sessionStorage.loads ?? 0) + 1;
      addEventListener("keydown", () => location.reload());
      onFrame(() => {});`;
    const menu = `<button onclick="location.reload()">Restart</button>
      <a href="/help" onclick="navigation.onnavigate = (event) => event.preventDefault()">Help</a>`;
    const game = await open(canvasGame(script) + menu, { clock });
    const { frame } = await game.step();
    const clicked = await game.getByText("Restart").click();
    expect(clicked).toMatchObject({ reloaded: true, target: { text: "Restart" } });
    expect(clicked.frame).toBeGreaterThan(frame);
    expect(await game.value("state.loads")).toBe(2);

    // The page goes while the first key is down, so the second never lands.
    const [first, second] = await Promise.all([
      game.exec("simulate_key KeyR --frames 900000"),
      game.exec("simulate_key KeyR"),
    ]);
    expect(first).toMatchObject({ success: true, result: { reloaded: true } });
    expect(second).toMatchObject({ errorCode: "page_reloaded" });
    expect(await game.value("state.loads")).toBe(3);

    // Nobody collects a job's result, and it is not the next input's.
    const [, behind] = await Promise.all([
      game.exec({ commandLine: "simulate_key KeyR --frames 900000", job: true }),
      game.exec("simulate_key KeyR"),
    ]);
    expect(behind).toMatchObject({ errorCode: "page_reloaded" });

    expect(await game.getByText("Help").click()).not.toHaveProperty("reloaded");
  });
}
