import { readFileSync } from "node:fs";
import { decode, RED } from "../support/image.ts";
import { pixiGame } from "../support/pages.ts";
import { expect, test } from "../support/test.ts";

const STEPPED = { clock: "stepped" };
const briefly = { timeout_frames: 2 };
const unsupported = (message) => ({
  errorCode: "unsupported",
  message: expect.stringMatching(message),
});

/** A canvas that no adapter will ever read. */
const RAW_WEBGL = `<canvas id="raw" width="64" height="48"></canvas><script>
  const gl = raw.getContext("webgl");
  gl.clearColor(1, 0, 0, 1);
  requestAnimationFrame(function loop() { gl.clear(gl.COLOR_BUFFER_BIT); requestAnimationFrame(loop); });
</script>`;

test("nothing is taken for absent from a canvas that cannot be read", async ({ open, page }) => {
  const game = await open(`${RAW_WEBGL}<button hidden id="go">Go</button>`, STEPPED);
  const target = { text: "Game over" };
  const text = game.locator(target);
  const shown = { target, is: "visible" };
  const always = { member: "Time.frameCount", op: "changed" };
  const member = { target, member: "x", value: 1 };
  const tolerant = { ...briefly, tolerate_missing: true };
  for (const question of [
    () => text.count(),
    () => text.value("x"),
    () => text.click({ timeout_s: 0 }),
    () => text.waitFor({ state: "hidden" }),
    () => text.waitFor(briefly),
    () => game.getByLabel("Boss").count(),
    () => game.waitFor({ not: shown }),
    () => game.waitFor(always, { fail_if: shown }),
    () => game.waitFor(always, { ...tolerant, fail_if: member }),
    () => game.waitFor({ not: member }, tolerant),
    () => game.waitFor(member),
    () => game.call("get_value", { findType: "Boss", member: "x" }),
    () => game.call("capture_game_view", { mask: [target] }),
    () => game.call("describe_scene"),
    () => game.call("get_scene_hierarchy"),
  ]) {
    await expect(question(), `${question}`).rejects.toMatchObject(
      unsupported(/canvas #raw.*input by coordinates/),
    );
  }

  // What the DOM shows later, and what the game tracks, can still be known.
  await page.evaluate("setTimeout(() => { go.hidden = false; }, 100), 0");
  await game.getByText("Go").waitFor();
  await game.getByText("Go").click();
  await page.evaluate("sameframe.track(new (class Boss {})())");
  expect([await game.getByType("Boss").count(), await game.getByType("Imp").count()]).toEqual([
    1, 0,
  ]);
});

test("beside an engine, another canvas and painted text are blind spots", async ({
  open,
  page,
}) => {
  const game = await open(
    pixiGame(
      `const sign = Object.assign(document.createElement("canvas"), { width: 60, height: 20 });
      for (const letter of "Paused") sign.getContext("2d").fillText(letter, 0, 10);
      box("Sign").texture = PIXI.Texture.from(sign);
      box("Baked").texture = app.renderer.generateTexture(new PIXI.Text({ text: "Quiz" }));
      app.stage.addChild(new PIXI.Text({ text: "Lives" }));`,
      { html: RAW_WEBGL },
    ),
    STEPPED,
  );
  const hidden = (text) => game.getByText(text).waitFor({ state: "hidden" });
  await game.getByText("Lives").waitFor();
  await expect(hidden("Win")).rejects.toMatchObject(unsupported(/#raw.*data-sameframe-ignore/));
  await expect(game.getByText("Lives").count()).rejects.toMatchObject(unsupported(/#raw/));
  expect(await game.call("describe_scene")).toMatchObject({
    texts: [{ text: "Lives" }],
    incomplete: expect.stringContaining("#raw"),
  });

  await page.evaluate(`raw.setAttribute("data-sameframe-ignore", "")`);
  await hidden("Win");
  expect((await game.call("describe_scene")).incomplete).toMatch(/\/Sign.*painted text/);
  await expect(hidden("paused")).rejects.toMatchObject(unsupported(/\/Sign.*painted text/));
  await expect(hidden("Quiz")).rejects.toMatchObject(unsupported(/\/Baked.*painted text/));
  await game.call("set_value", { target: "/Sign", member: "visible", value: false });
  await hidden("paused");
});

test("a frame meter, a map and a painted sentence do not keep a Pixi game from being read", async ({
  open,
  site,
}) => {
  const stats = new URL(
    "../../node_modules/three/examples/jsm/libs/stats.module.js",
    import.meta.url,
  );
  site.route("/stats.js", (_, response) =>
    response.writeHead(200, { "content-type": "text/javascript" }).end(readFileSync(stats)),
  );
  const game = await open(
    pixiGame(
      `const { default: Stats } = await import("/stats.js");
      document.body.append(new Stats().dom);
      map.getContext("2d").fillRect(0, 0, 9, 9);
      const help = document.createElement("canvas");
      help.getContext("2d").fillText("Use the arrow keys to move, and grab gems", 0, 10);
      box("Help", 0xffffff, 100).texture = PIXI.Texture.from(help);
      box("Hero", 0xff0000);`,
      { html: `<canvas id="map"></canvas>` },
    ),
    STEPPED,
  );
  await game.getByLabel("Hero").waitFor();
  for (const text of ["Game Over", "FPS"]) expect(await game.getByText(text).count()).toBe(0);
  await expect(game.getByText("row keys").count()).rejects.toMatchObject(unsupported(/\/Help/));
  expect(decode(await game.call("capture_game_view")).at(5, 5)).toEqual(RED);
});

test("an adapter that throws leaves the game running, and says so", async ({ open, page }) => {
  const game = await open(
    `${RAW_WEBGL}<script>
      sameframe.registerEngine({ name: "Early", install() { throw new Error("No such class"); } });
      sameframe.registerEngine({ name: "Late", install(host) {
        host.setStarting(true);
        window.hook = host.guard(() => null.version);
        const none = () => false;
        return { isNode: none, parent: none, children: none, types: none, isVisible: none, draws: none };
      } });
      hook();
      __PIXI_APP_INIT__({}, "9.0.0");
    </script>`,
    STEPPED,
  );
  await expect(game.getByText("Play").count()).rejects.toMatchObject(
    unsupported(/Pixi adapter failed.*9\.0\.0.*Early.*No such class.*Late adapter failed/),
  );
  expect(decode(await game.call("capture_game_view")).at(1, 1)).toEqual(RED);
  expect((await game.call("console", { level: "error" })).entries).toEqual([]);
  await expect(page.evaluate("sameframe.registerEngine({})")).rejects.toThrow(/takes an adapter/);
});

test("Pixi that starts on a click, over three.js, is ready before it and read beside it", async ({
  open,
  page,
  site,
}) => {
  for (const file of ["three.module.js", "three.core.js"]) {
    const code = readFileSync(new URL(`../../node_modules/three/build/${file}`, import.meta.url));
    site.route(`/${file}`, (_, response) => {
      response.writeHead(200, { "content-type": "text/javascript" }).end(code);
    });
  }
  const game = await open(
    `<button id="go" style="position: absolute; top: 200px">Go</button>
    <script src="/pixi.js"></script><script type="module">
      import * as THREE from "/three.module.js";
      PIXI.isWebGLSupported();
      const renderer = new THREE.WebGLRenderer();
      renderer.setSize(200, 100);
      document.body.append(renderer.domElement);
      const [scene, camera] = [new THREE.Scene(), new THREE.PerspectiveCamera(90, 2)];
      const add = (name, object, ...place) => (scene.add(object), object.position.set(...place), (object.name = name));
      add("Crate", new THREE.Mesh(new THREE.BoxGeometry()), 5, 0, -5);
      add("Floor", new THREE.Mesh(new THREE.BoxGeometry(100, 0.1, 100)), 0, -0.55, 0);
      add("Behind", new THREE.Mesh(new THREE.BoxGeometry()), 0, 0, 5);
      add("Flare", new THREE.Sprite(), -5, 2.5, -5);
      // Post-processing: the scene goes into a texture, and one rectangle goes to the screen.
      const [target, quad] = [new THREE.WebGLRenderTarget(20, 10), new THREE.Mesh(new THREE.PlaneGeometry(2, 2))];
      renderer.setAnimationLoop(() => {
        for (const [into, root] of [[target, scene], [null, quad]]) {
          renderer.setRenderTarget(into);
          renderer.render(root, camera);
        }
      });
      go.onclick = async () => {
        const app = new PIXI.Application();
        await app.init({ width: 50, height: 20 });
        app.canvas.style = "position: absolute; left: 20px; top: 70px";
        document.body.append(app.canvas);
        window.score = app.stage.addChild(new PIXI.Text({ text: "Score", style: { fontSize: 10 } }));
      };
    </script>`,
    STEPPED,
  );
  const point = async (label) => {
    const { x, y } = await game.getByLabel(label).click({ timeout_s: 0.1 });
    return [x, y].map(Math.round);
  };
  expect([await point("Crate"), await point("Flare")]).toEqual([
    [151, 50],
    [50, 25],
  ]);
  await game.getByLabel("Floor").waitFor(briefly);
  await game.getByLabel("Behind").waitFor({ state: "hidden", ...briefly });

  await game.getByText("Go").click();
  await game.getByText("Score").waitFor();
  expect((await game.status()).renderer).toMatch(/^pixi 8.*, three r\d+ webgl$/);
  const { root } = await game.call("get_scene_hierarchy");
  expect(root.children).toMatchObject([
    { text: "Score", instanceId: await page.evaluate("score.uid") },
    { type: "Scene", childCount: 4 },
  ]);
  // Points now count from Pixi's canvas.
  expect(await point("Crate")).toEqual([131, -20]);
  // A press on an empty part of the upper canvas counts for the world below.
  await page.evaluate(
    `document.querySelectorAll("canvas")[1].style = "position: absolute; left: 0; top: 0; width: 200px; height: 100px", 0`,
  );
  expect(await point("Crate")).toEqual([151, 50]);
});
