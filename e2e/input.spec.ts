import { pollingGame, read, takeLog } from "./support/input.ts";
import { expect, test } from "./support/test.ts";

for (const mode of ["stepped", "realtime", "paused", "hidden"]) {
  test(`input lands on the frames that it reports: ${mode}`, async ({ open, page }) => {
    await page.addInitScript(`{
      const request = requestAnimationFrame;
      window.requestAnimationFrame = (callback) => request((stamp) => window.isHidden || callback(stamp));
    }`);
    const game = await open(pollingGame(), { clock: mode === "stepped" ? mode : "realtime" });
    // A slow load lets frames pass before the game's script has asked for any.
    await game.call("eval", { code: "state.frame = Time.frameCount" });
    if (mode === "paused") await game.call("editor_pause");
    if (mode === "hidden") await page.evaluate("isHidden = true");

    const key = await game.call("simulate_key", { key: "w", frames: 3 });
    const click = await game.call("simulate_pointer", { x: 10, y: 20 });
    const events = [
      { frame: 4, key: "Digit1" },
      { frame: 0, key: "ArrowUp", frames: 2 },
    ];
    const { frames, endFrame } = await game.call("play_input", {
      timeline: { version: 1, events },
    });

    const start = Number(frames[1]);
    expect([key.endFrame, click.endFrame]).toEqual([key.frame + 3, click.frame + 1]);
    expect([frames[0], endFrame]).toEqual([start + 4, start + 5]);
    expect(await read(game, "state.seen")).toEqual({
      [key.frame]: "KeyW",
      [key.frame + 1]: "KeyW",
      [key.frame + 2]: "KeyW",
      [click.frame]: "mouse1,button0",
      [start]: "ArrowUp",
      [start + 1]: "ArrowUp",
      [start + 4]: "Digit1",
    });
    const status = await game.call("editor_status");
    expect(status.isPaused).toBe(mode === "paused");
    if (mode === "paused" || mode === "stepped") expect(status.frame).toBe(endFrame);
  });
}

test("keys carry key, code, keyCode and modifiers, however they are spelt", async ({
  open,
  page,
}) => {
  const script = `window.note = (e) =>
    [e.type, e.key, e.code, e.keyCode, e.which, e.shiftKey && "shift", e.ctrlKey && "ctrl", e.repeat && "repeat"]
      .filter((part) => part !== false).join(" ")`;
  const game = await open(pollingGame({ logged: ["keydown", "keypress", "keyup"], script }), {
    clock: "stepped",
  });
  const first = async (key: string, action = "press") => {
    await game.call("simulate_key", { key, action });
    return (await takeLog(page))[0];
  };

  await game.call("simulate_key", { key: "shift + a" });
  expect(await takeLog(page)).toEqual([
    "keydown Shift ShiftLeft 16 16 shift",
    "keydown A KeyA 65 65 shift",
    "keypress A KeyA 65 65 shift",
    "keyup A KeyA 65 65 shift",
    "keyup Shift ShiftLeft 16 16",
  ]);
  for (const space of [" ", "Space", " space\r\n", "SPACE"]) {
    expect(await first(space)).toBe("keydown   Space 32 32");
  }
  expect(await first("arrow_left")).toBe("keydown ArrowLeft ArrowLeft 37 37");
  expect(await first("Esc")).toBe("keydown Escape Escape 27 27");
  expect(await first("+")).toBe("keydown + Equal 187 187");
  expect(await first("Ctrl++")).toBe("keydown Control ControlLeft 17 17 ctrl");
  await first("7", "down");
  expect(await first("Digit7", "down")).toBe("keydown 7 Digit7 55 55 repeat");
});

test("points count from the canvas's content, fingers move on their own, and a chord clicks once", async ({
  open,
  page,
}) => {
  const script = `
    context.canvas.style.cssText += "margin: 30px 0 0 40px; border: 5px solid; padding: 3px";
    window.note = (e) => [e.type, e.clientX ?? e.changedTouches[0].clientX, e.touches?.length].join();
    context.canvas.onpointerdown = (e) => e.target.setPointerCapture(e.pointerId);
    context.canvas.onpointerup = (e) => e.target.releasePointerCapture(e.pointerId);
    addEventListener("error", (e) => state.log.push(e.message));`;
  const logged = ["touchstart", "touchmove", "touchend", "mousedown", "click", "auxclick"];
  const game = await open(pollingGame({ logged, script }), { clock: "stepped" });
  const play = async (events) => {
    await game.call("play_input", { timeline: { version: 1, events } });
    return takeLog(page);
  };

  const pinch = [0, 1].map((finger) => ({
    ...{ frame: 0, action: "drag", pointer_type: "touch", finger, frames: 1 },
    ...{ x: 100 + finger * 20, y: 50, to: { x: 50 + finger * 120, y: 50 } },
  }));
  expect(await play(pinch)).toEqual([
    ...["touchstart,148,1", "touchstart,168,2", "touchmove,98,2", "touchmove,218,2"],
    ...["touchend,98,1", "touchend,218,0"],
  ]);

  const chord = [
    { frame: 0, x: 10, y: 20, frames: 3 },
    { frame: 1, x: 10, y: 20, button: "right" },
  ];
  expect(await play(chord)).toEqual(["mousedown,58,", "mousedown,58,", "auxclick,58,"]);
});

test("DOM controls over the canvas can be clicked, focused and typed into", async ({
  open,
  page,
}) => {
  const html = `<form style="inset: 0" onsubmit="state.log.push('submit ' + this.player.value); return false">
      <style>form > * { position: absolute; left: 0; height: 20px; width: 100px; margin: 0 }</style>
      <input name="player" maxlength="8" value="x" style="top: 0">
      <label style="top: 30px"><input type="checkbox" name="music">Music</label>
      <button type="button" style="top: 60px" onclick="state.log.push('button')"><b>Go</b></button>
      <button type="button" style="top: 90px" disabled onclick="state.log.push('disabled')"><b>No</b></button>
      <div style="top: 120px"></div>
    </form><script>
      document.querySelector("form div").attachShadow({ mode: "closed" }).innerHTML =
        '<input oninput="state.inner = this.value">';
    </script>`;
  const script = "window.note = (event) => event.deltaY";
  const game = await open(pollingGame({ html, script, logged: ["wheel"] }), { clock: "stepped" });
  const click = (y: number) => game.call("simulate_pointer", { x: 50, y });
  const press = (key: string) => game.call("simulate_key", { key });
  const type = (key: string) => game.call("simulate_key", { key, action: "type" });

  await click(10);
  await type("Zoë <b>+ too long");
  await expect(page.locator("[name=player]")).toHaveValue("xZoë <b>");
  for (const key of ["Backspace", "Home", "Delete", "Enter", "Control+a"]) await press(key);
  await type("Al\r\n");
  await click(40);
  await expect(page.locator("[name=music]")).toBeChecked();
  await press("Space");
  await expect(page.locator("[name=music]")).not.toBeChecked();
  await press("Tab");
  await press("Enter");
  await click(70);
  await click(100);
  await click(130);
  await type("hi");
  await game.call("simulate_pointer", { action: "wheel", delta_y: 120 });

  expect(await takeLog(page)).toEqual(["submit Zoë <b", "submit Al", "button", "button", 120]);
  expect(await read(game, "state.inner")).toBe("hi");
  await game.call("simulate_pointer", { x: 250, y: 150 });
  expect(await page.evaluate("document.activeElement.localName")).toBe("body");
});

test("bad input is refused before any of it is played, naming the entry", async ({ open }) => {
  const game = await open(pollingGame(), { clock: "stepped" });
  const { frame } = await game.call("editor_status");
  const after = (event: object) => ({
    timeline: {
      version: 1,
      events: [
        { frame: 0, key: "a" },
        { frame: 5, ...event },
      ],
    },
  });
  const refusals = [
    [
      "simulate_key",
      { key: "Spcae" },
      "invalid_parameters",
      /Unknown key "Spcae". Did you mean "Space"/,
    ],
    ["simulate_key", { key: "" }, "invalid_parameters", /Unknown key ""/],
    ["simulate_key", { key: "a", frames: 0 }, "invalid_parameters", /frames/],
    [
      "simulate_pointer",
      { x: 300, y: 5 },
      "off_canvas",
      /\(300, 5\) is off the canvas, which is 300x200/,
    ],
    ["simulate_pointer", { x: 5 }, "invalid_parameters", /both x and y/],
    [
      "simulate_pointer",
      { x: 5, y: 5, action: "drag", to: { lable: "a" } },
      "invalid_parameters",
      /Unknown key "lable"/,
    ],
    ["play_input", after({ key: "Jump" }), "invalid_timeline", /events\[1\]: Unknown key "Jump"/],
    ["play_input", after({ kye: "a" }), "invalid_timeline", /events\[1\]: Unknown key "kye"/],
    ["play_input", after({ frame: -1, key: "a" }), "invalid_timeline", /events\[1\].frame/],
    [
      "play_input",
      after({ action: "drag", x: 1, y: 1, to: { x: 1, y: -1 } }),
      "off_canvas",
      /^events\[1\]: The point/,
    ],
    ["play_input", { timeline: { version: 2, steps: [] } }, "invalid_timeline", /reads version 1/],
    ["play_input", { timeline: '{ "version": 1, ' }, "invalid_timeline", /not JSON/],
    [
      "play_input",
      { timeline: { ...after({ key: "a" }).timeline, absolute: true } },
      "invalid_timeline",
      /events\[0\]: Frame 0 has passed/,
    ],
  ];
  for (const [command, parameters, errorCode, error] of refusals) {
    expect(await game.exec(command, parameters)).toMatchObject({
      errorCode,
      error: expect.stringMatching(error),
    });
  }
  expect(await game.call("get_input_timeline")).toMatchObject({ events: [], end: frame });

  const saved =
    '\uFEFF{\r\n  "version": 1,\r\n  "events": [{ "Frame": 0, "key": "space", "action": "Press" }]\r\n}\r\n';
  await game.call("play_input", { timeline: saved });
  expect(await game.exec("simulate_key space --frames 2")).toMatchObject({ success: true });
  expect(await game.exec(`simulate_pointer 5 5 drag --to '{"x":9,"y":9}'`)).toMatchObject({
    success: true,
  });
  expect(await read(game, "state.presses")).toBe(2);
});

for (const clock of ["stepped", "realtime"] as const) {
  test(`nothing stays down after a cancel, a timeout, a failure or a stop: ${clock}`, async ({
    open,
    page,
  }) => {
    const script = "sameframe.registerPlayHooks({ play() {}, stop() {} })";
    const game = await open(pollingGame({ script, logged: ["click"] }), { clock });
    await game.call("editor_play");
    const events = [
      { frame: 0, key: "Shift+Space", action: "down" },
      { frame: 0, x: 5, y: 5, action: "down" },
      { frame: 0, x: 9, y: 9, action: "down", pointer_type: "touch" },
    ];
    const timeline = { version: 1, events, end: 1_000_000 };
    const allDown = { member: "state.held.length", value: 5 };
    const expectAllUp = async () => {
      await game.call("editor_step");
      await game.call("editor_play");
      expect(await read(game, "state.held")).toEqual([]);
    };

    const armed = await game.arm(allDown);
    const { result } = await game.exec("play_input", { timeline }, { job: true });
    await expect.poll(async () => (await armed.status()).met).toBe(true);
    await game.cancelJob(result.jobId);
    await expectAllUp();

    expect(await game.exec("play_input", { timeline }, { timeout: 300 })).toMatchObject({
      errorCode: "timeout",
    });
    await expectAllUp();

    const missing = { frame: 1, target: { text: "Nothing" }, timeout_s: 0.05 };
    expect(
      await game.exec("play_input", { timeline: { version: 1, events: [...events, missing] } }),
    ).toMatchObject({
      errorCode: "not_found",
      details: { entry: "events[3]", check: "exists" },
    });
    await expectAllUp();

    await game.call("play_input", { timeline: { version: 1, events } });
    expect(await read(game, "state.held.length")).toBe(5);
    await game.call("editor_stop");
    expect(await read(game, "state.held")).toEqual([]);
    expect(await takeLog(page)).toEqual([]);
  });

  test(`a wait that pauses the game ends input on that frame: ${clock}`, async ({ open }) => {
    const game = await open(pollingGame({ logged: ["click"] }), { clock });
    const armed = await game.arm(
      { member: "state.presses", value: 1 },
      { on_met: { pause: true } },
    );
    const pressed = await game.call("simulate_key", { key: "Space", frames: 50 });
    const { frame } = await armed.result();
    expect(pressed).toEqual({ frame, endFrame: frame, interrupted: true });
    expect(await game.call("editor_status")).toMatchObject({ frame, isPaused: true });
    expect(await read(game, "state.held")).toEqual([]);

    await game.call("editor_play");
    await game.arm({ member: "state.held.length", value: 2 }, { on_met: { pause: true } });
    const drag = { x: 5, y: 5, action: "drag", to: { x: 90, y: 5 } } as const;
    expect(await game.call("simulate_pointer", drag)).toMatchObject({ interrupted: true });
    expect(await read(game, "state")).toMatchObject({ held: [], log: [] });
  });
}
