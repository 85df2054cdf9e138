import { read } from "./support/input.ts";
import { pixiGame } from "./support/pages.ts";
import { expect, test } from "./support/test.ts";

const HUD = `<div>Gold <b>100</b> Lives <b>5</b><i hidden>unseen</i></div>
  <button id="next" onclick="state.waves++">Next wave<b hidden>!</b></button>
  <button disabled>Sell</button>
  <div style="height: 20px; overflow: hidden"><div style="height: 40px">First</div><div>Scrolled away</div></div>
  <div style="position: relative">Buried<div style="position: absolute; inset: 0; background: white"></div></div>
  <button style="position: absolute; left: 0; top: 2000px" onclick="state.waves += 10">Far</button>`;

test("a HUD beside the canvas is described, and pressed by point or by text", async ({ open }) => {
  const game = await open(
    pixiGame(
      `state.waves = 0;
      Object.assign(app.stage, { eventMode: "static", hitArea: app.screen });
      app.stage.on("pointerup", ({ global: { x, y } }) => (state.dropped = [x, y]));
      app.stage.addChild(new PIXI.Text({ text: "Cannon" }));`,
      { html: HUD },
    ),
    { clock: "stepped" },
  );
  const { dom, pressable, texts } = await game.call("describe_scene");
  expect(pressable).toMatchObject([{ stage: true }]);
  expect(texts).toMatchObject([{ text: "Cannon" }]);
  expect(dom.map(({ text, pressable }) => [text, pressable])).toEqual([
    ["Gold 100 Lives 5", undefined],
    ["Next wave", true],
    ["Sell", undefined],
    ["First", undefined],
    ["Far", true],
  ]);
  await game.call("simulate_pointer", { x: dom[1].x, y: dom[1].y });
  await game.getByText("next wave").click();
  await game.getByText("Far").click();
  expect(await read(game, "state.waves")).toBe(12);
  await expect(game.getByText("Sell").click({ timeout_s: 0.1 })).rejects.toThrow(/disabled/);

  await game.exec("simulate_pointer 10 10 drag --to 80,60");
  expect(await read(game, "state.dropped")).toEqual([80, 60]);
  const { note } = await game.call("find_gameobjects", { target: "Cannon" });
  expect(note).toContain('{"text":"Cannon"} matches');

  const timeline = await game.call("get_input_timeline");
  await game.goto(game.page.url());
  await game.call("play_input", { timeline });
  expect(await read(game, "state.waves")).toBe(12);
});
