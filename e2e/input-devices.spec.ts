import { pollingGame } from "./support/input.ts";
import { expect, test } from "./support/test.ts";

/** Walks by the stick, jumps by button 0, turns by the locked mouse, and logs what it hears. */
const html = pollingGame({
  script: `Object.assign(state, { x: 0, jumps: 0, yaw: 0, shots: [], heard: [], ticks: 0 });
    const { canvas } = context;
    const hear = (target, types, detail) => {
      for (const type of types) target.addEventListener(type, (event) => state.heard.push(type + " " + detail(event)));
    };
    hear(window, ["gamepadconnected", "gamepaddisconnected"], ({ gamepad }) => [gamepad.index, gamepad instanceof Gamepad]);
    hear(window, ["blur", "focus"], () => document.hasFocus());
    hear(document, ["visibilitychange"], () => [document.hidden, document.visibilityState]);
    hear(document, ["pointerlockchange"], () => document.pointerLockElement === canvas);
    hear(window, ["keydown"], ({ key }) => key);
    canvas.onclick = () => document.pointerLockElement || canvas.requestPointerLock();
    canvas.onmousemove = ({ movementX }) => document.pointerLockElement && (state.yaw += movementX);
    canvas.onmousedown = ({ clientX }) => state.shots.push(clientX);
    setInterval(() => state.ticks++, 100);
    let wasDown;
    onFrame(() => {
      const pad = navigator.getGamepads()[0];
      state.x += pad?.axes[0] ?? 0;
      state.trigger = pad?.buttons[7].value;
      // As in Phaser, a button that is down when its pad is first seen has not been pressed.
      if (pad?.buttons[0].pressed && wasDown === false) state.jumps++;
      wasDown = pad?.buttons[0].pressed;
    });`,
});

for (const clock of ["stepped", "realtime"] as const) {
  test(`gamepads, pointer lock and the window's state land on their frames: ${clock}`, async ({
    open,
    page,
  }) => {
    const game = await open(html, { clock });
    const state = () => page.evaluate("state");
    const heard = () => page.evaluate("state.heard.splice(0)");
    if (clock === "stepped") await game.call("editor_step", { frames: 400 });

    const jump = await game.call("simulate_gamepad", { button: "A" });
    expect(jump.endFrame).toBe(jump.frame + 1);
    await game.exec("simulate_gamepad --axes [0.5] --frames 10");
    await game.exec("simulate_gamepad rt down --value 0.25");
    expect(await state()).toMatchObject({ jumps: 1, x: 5, trigger: 0.25 });
    await game.call("simulate_gamepad", { action: "disconnect" });
    expect(await heard()).toEqual(["gamepadconnected 0,true", "gamepaddisconnected 0,true"]);

    expect(await game.exec("simulate_pointer", { dx: 800 })).toMatchObject({
      errorCode: "off_canvas",
    });
    await game.call("simulate_pointer", { x: 50, y: 50 });
    if (clock === "stepped") expect(await heard()).toEqual(["pointerlockchange true"]);
    else await expect.poll(heard).toEqual(["pointerlockchange true"]);
    await game.call("simulate_pointer", { dx: 800 });
    const turn = await game.call("simulate_pointer", {
      action: "move",
      dx: -100,
      dy: 5,
      frames: 7,
    });
    expect(turn.endFrame).toBe(turn.frame + 6);
    await game.call("simulate_pointer", { x: 60, y: 50 });
    expect(await state()).toMatchObject({ yaw: 710, shots: [50, 50] });
    await game.call("simulate_key", { key: "Escape" });
    expect(await heard()).toEqual(["pointerlockchange false"]);

    await game.call("simulate_window", { state: "hidden" });
    const hidden = await state();
    await game.waitFor({ member: "state.ticks", op: "greaterThan", value: hidden.ticks });
    expect((await state()).frame, "a hidden tab runs timers, but no frame callbacks").toBe(
      hidden.frame,
    );
    await game.call("simulate_window", { state: "visible" });
    expect((await state()).frame).toBeGreaterThan(hidden.frame);
    await game.call("simulate_window", { state: "blurred" });
    expect(await heard()).toEqual([
      "blur false",
      "visibilitychange true,hidden",
      "visibilitychange false,visible",
      "focus true",
      "blur false",
    ]);
    if (clock === "realtime") return;

    const [timeline, played] = [await game.call("get_input_timeline"), await state()];
    await game.goto(page.url());
    await game.call("play_input", { timeline });
    expect({ ...(await state()), heard: [] }).toEqual(played);

    for (const [line, advice] of [
      ["simulate_gamepad", "Give a button"],
      ["simulate_gamepad Strat", "Start"],
      ["simulate_pointer 1 2 --dx 3", "not both"],
      ["simulate_window minimized", "hidden"],
      [
        `play_input '{"version":1,"events":[{"frame":0,"window":"hidden","key":"a"}]}'`,
        "events[0]",
      ],
    ]) {
      expect((await game.exec(line)).error).toContain(advice);
    }
  });
}
