import { expect } from "sameframe/playwright";
import { canvasGame, pixiGame } from "./support/pages.ts";
import { test } from "./support/test.ts";

const STEPPED = { clock: "stepped" } as const;

const roundOf = (game) => async () => {
  await game.call("eval", { code: "state.round()" });
  await game.step(2);
};

async function failureOf(game, options = {}, round = roundOf(game)) {
  const thrown = await expect(game)
    .not.toLeak(round, { rounds: 2, ...options })
    .catch((error) => error);
  return `${thrown?.message}`;
}

test("each kind of leak is named", async ({ open }) => {
  const game = await open(
    canvasGame(`
      class Replay { frames = new Float32Array(1000); }
      const gl = document.createElement("canvas").getContext("webgl2");
      const [replays, trail, byId, rows] = [[], [], {}, []];
      const pixels = new WeakMap();
      state.round = () => {
        replays.push(new Replay());
        for (let at = 0; at < 200; at++) trail.push(at);
        for (let at = 0; at < 100; at++) byId[Math.random()] = { at };
        gl.createTexture();
        gl.createBuffer();
        addEventListener("resize", () => {});
        context.canvas.addEventListener("pointerdown", () => {});
        setInterval(function spawn() {}, 1000);
        requestAnimationFrame(function again() { requestAnimationFrame(again); });
        rows.push(document.createElement("li"));
        pixels.set(rows.at(-1), new ImageData(4, 4));
      };`),
    STEPPED,
  );
  const message = await failureOf(game);
  for (const line of [
    '+1 listeners for "resize" on window',
    '+1 listeners for "pointerdown" on <canvas>',
    "+1 GPU textures: 1, 2, 3, 4, 5, 6",
    "+1 GPU buffers",
    "+1 intervals that call `spawn`",
    "+1 frame requests that call `again`",
    "+1 <li> elements outside the document",
    "+1 instances of Replay on the heap, held by replays",
    "bytes of ArrayBuffer on the heap, held by Replay.frames",
    "+1 instances of ImageData on the heap, held by pixels",
    "+200 items in Array on the heap, held by trail",
    "bytes of Object on the heap, held by byId",
  ])
    expect(message).toContain(line);
});

test("an engine's objects and listeners are named @slow", async ({ open }) => {
  const game = await open(
    pixiGame(`
      const kept = [];
      state.round = () => {
        box("bullet-" + kept.length).visible = false;
        kept.push(box("enemy"));
        kept.at(-1).destroy();
        app.stage.on("levelup", () => {});
        PIXI.Texture.WHITE.on("update", () => {});
      };`),
    STEPPED,
  );
  const message = await failureOf(game);
  expect(message).toContain('+1 Sprite "bullet-#" objects in the scene');
  expect(message).toContain('+1 Sprite "enemy" objects destroyed but still held');
  expect(message).toContain('+1 listeners for "levelup" on Container');
  expect(message).toMatch(/listeners for "update" on Sprite .*_texture/);
});

test("a pool that fills, a level that is freed and the harness's own records are no leak", async ({
  open,
}) => {
  const game = await open(
    pixiGame(`
      const pool = [];
      let level;
      state.round = () => {
        while (pool.length < Math.min(state.rounds * 10, 50)) pool.push(box("spark"));
        level?.destroy({ children: true });
        level = app.stage.addChild(new PIXI.Container());
        box("door", 0xff0000, 50, 50, 20, level).on("pointertap", () => {}).eventMode = "static";
        level.addChild(new PIXI.Text({ text: "Level " + state.rounds++ }));
        console.log("started", level, new Array(1000).fill(0.5));
      };
      state.rounds = 1;`),
    STEPPED,
  );
  const door = game.locator({ label: "door" });
  await expect(game).not.toLeak(
    async () => {
      await roundOf(game)();
      await door.click();
      await game.call("set_value", { target: door.target, member: "y", value: 40 });
      await game.waitFor(
        { target: door.target, member: "x", value: 50 },
        { on_met: { capture: {} } },
      );
      await game.waitFor({ target: door.target, is: "clickable" });
      await game.waitFor({ expression: "state.rounds > 0" });
      await game.call("simulate_key", { key: "many keys are recorded", action: "type" });
      await game.call("describe_scene");
    },
    { rounds: 3 },
  );
});

test("a worker's heap counts, and growth that is meant can be ignored @slow", async ({ open }) => {
  const game = await open(
    canvasGame(`
      const source = "class Path {}; const paths = []; onmessage = () => paths.push(new Path())";
      const worker = new Worker(URL.createObjectURL(new Blob([source])));
      state.round = () => worker.postMessage(0);`),
    STEPPED,
  );
  expect(await failureOf(game)).toContain("+1 instances of Path in workers, held by paths");
  await expect(game).not.toLeak(roundOf(game), { rounds: 2, ignore: ["paths"] });
});

test("a game in an iframe is measured, on real time too @slow", async ({ open, site }) => {
  const inner = site.page(canvasGame(`state.round = () => addEventListener("blur", () => {});`));
  const game = await open(`<iframe src="${inner}"></iframe>`, { iframe: inner });
  const round = () => game.call("eval", { code: "state.round()" });
  expect(await failureOf(game, {}, round)).toContain('+1 listeners for "blur" on window');
});

test("what cannot be measured does not pass @slow", async ({ open }) => {
  const game = await open(
    canvasGame(`state.round = () => {}; state.memory = new WebAssembly.Memory({ initial: 1 });`),
    STEPPED,
  );
  expect(await failureOf(game)).toContain("inside the game's WebAssembly memory cannot be seen");
  await expect(game).not.toLeak(roundOf(game), { rounds: 2, ignore: ["WebAssembly memory"] });
  expect(await failureOf(game, {}, () => game.reload())).toContain("The round reloaded");
  expect(await failureOf(game, { rounds: 1 })).toContain("rounds");
  expect(await failureOf(game, {}, "restart")).toContain("toLeak takes the game and a function");
});
