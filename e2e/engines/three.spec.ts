import { readFileSync } from "node:fs";
import path from "node:path";
import { PNG } from "pngjs";
import { serveModule } from "../support/games.ts";
import { BLACK, decode, RED } from "../support/image.ts";
import { expect, test } from "../support/test.ts";

const FONT = "../../node_modules/@fontsource/orbitron/files/orbitron-latin-900-normal.woff";
const briefly = { timeout_s: 0.05 };
const MIDDLE = { x: 120, y: 80, width: 1, height: 1 };
let script: Promise<string>;

/** Opens three-world.ts. `run` runs code there with its parts in scope, and then one frame. */
async function openWorld({ open, page, site }, clock = "stepped") {
  script ??= serveModule(site, path.join(import.meta.dirname, "three-world.ts"));
  site.route("/font.woff", (_, response) =>
    response.end(readFileSync(new URL(FONT, import.meta.url))),
  );
  const game = await open(`<script type="module" src="${await script}"></script>`, { clock });
  const inPage = (code) => page.evaluate(`with (parts) { ${code} }`);
  const run = async (code) => {
    await inPage(`${code}; 0`);
    await game.call("editor_step");
  };
  const stateOf = async (label, is = "visible") =>
    (await game.call("wait_for", { condition: { target: { label }, is }, timeout_s: 0 })).value;
  const pixel = async (x, y) => decode(await game.call("capture_game_view")).at(x, y);
  return { game, inPage, run, stateOf, pixel };
}

test("three.js objects are seen and pressed where rays meet them", async ({ open, page, site }) => {
  const { game, inPage, run, stateOf, pixel } = await openWorld({ open, page, site });
  const click = async (label) => {
    const { x, y } = await game.getByLabel(label).click(briefly);
    return [x, y].map(Math.round);
  };
  const box = "new THREE.BoxGeometry()";

  await test.step("a ring is pressed on its rim, through glass but not through a wall", async () => {
    await run(`add("ring", mesh(new THREE.TorusGeometry(1, 0.03)), [0, 0, -4]);
      add("glass", mesh(${box}, paint(0, { transparent: true, opacity: 0.01 })), [0, 0, -1]);
      add("pip", mesh(${box}), [0, 0, -20])`);
    const { x, y } = await game.getByLabel("ring").click(briefly);
    expect(Math.abs(Math.hypot(x - 120, y - 80) - 28.6)).toBeLessThan(1.2);
    expect(await click("pip")).toEqual([120, 80]);
    await run(`const art = Object.assign(document.createElement("canvas"), { width: 9, height: 9 });
      art.getContext("2d").fillRect(0, 0, 9, 3);
      const awning = new THREE.Sprite(new THREE.SpriteMaterial({ map: new THREE.CanvasTexture(art) }));
      add("awning", awning, [0, 0, -2]).scale.setScalar(3);
      for (const y of [-1, 1]) add("dot " + y, mesh(${box}), [0, y * 11, -20])`);
    expect([await click("pip"), await stateOf("dot -1", "clickable")]).toEqual([
      [120, 80],
      "clickable",
    ]);
    await expect(click("dot 1")).rejects.toThrow(/covered by Sprite \d+ \/awning/);
    await run(`add("wall", mesh(new THREE.PlaneGeometry(9, 9)), [0, 0, -3])`);
    await expect(click("ring")).rejects.toThrow(/covered by Mesh \d+ \/wall/);
  });

  await test.step("visible means in the camera's view", async () => {
    await run(`world.clear();
      add("behind", mesh(${box}), [0, 0, 5]);
      add("beyond", mesh(${box}), [0, 0, -60]);
      add("layered", mesh(${box}), [0, 0, -5]).layers.set(2);
      add("turned", mesh(new THREE.PlaneGeometry()), [0, 0, -5]).rotation.y = 3;
      const pair = add("pair", new THREE.Group(), [0, 0, -5]);
      for (const x of [-20, 20]) add("", mesh(${box}), [x, 0, 0], pair);
      add("floor", mesh(new THREE.PlaneGeometry(200, 200)), [0, -1, 0]).rotation.x = -Math.PI / 2;
      const ends = [new THREE.Vector3(-1, 0, 0), new THREE.Vector3(1, 0, 0)];
      add("wire", new THREE.Line(new THREE.BufferGeometry().setFromPoints(ends)), [0, 1, -5]);
      add("dust", new THREE.Points(new THREE.BufferGeometry().setFromPoints(ends)), [0, 2, -5])`);
    for (const label of ["behind", "beyond", "layered", "turned", "pair"])
      expect(await stateOf(label), label).toMatch(/hidden|off screen/);
    for (const label of ["floor", "wire", "dust"])
      expect(await stateOf(label, "clickable"), label).toBe("clickable");
    await run("eye.layers.enable(2)");
    expect(await click("layered")).toEqual([120, 80]);
  });

  await test.step("what a clipping plane cuts off is neither seen nor a cover", async () => {
    await run(`renderer.localClippingEnabled = true;
      const clippingPlanes = [new THREE.Plane(new THREE.Vector3(-1, 0, 0), -1)];
      add("half", mesh(new THREE.PlaneGeometry(4, 1), paint(0, { clippingPlanes })), [0, 0, -3]);
      add("gone", mesh(${box}, paint(0, { clippingPlanes })), [0, 0, -2])`);
    expect(await stateOf("gone")).toBe("off screen");
    expect(await click("layered")).toEqual([120, 80]);
    expect((await click("half"))[0]).toBeLessThan(83);
    await run("renderer.clippingPlanes = [new THREE.Plane(new THREE.Vector3(1, 0, 0), 0.9)]");
    expect(await stateOf("half")).toBe("off screen");
    await run("renderer.clippingPlanes = []");
  });

  await test.step("a HUD scene is in front, and its troika text is read", async () => {
    await inPage(`void caption("Score 10")`);
    await run(`add("panel", mesh(new THREE.PlaneGeometry(60, 60)), [120, 80, 0], hud)`);
    await expect(click("layered")).rejects.toThrow(/covered by.*panel/);
    await game.getByText("score 10").waitFor();
    const { texts } = await game.call("describe_scene");
    expect(texts).toMatchObject([{ text: "Score 10", y: expect.closeTo(20, -1) }]);
    expect(await game.getByText("Game over").count()).toBe(0);
    await page.evaluate(`document.body.insertAdjacentHTML("beforeend", "<p>Lives: 3</p>")`);
    expect(await game.getByText("Lives").count()).toBe(1);
    await run(
      `add("sign", mesh(new THREE.ExtrudeGeometry([new THREE.Shape().absarc(0, 0, 1, 0, 6)])), [0, 0, -9])`,
    );
    await expect(game.getByText("Game over").count()).rejects.toMatchObject({
      errorCode: "unsupported",
    });
  });

  await test.step("one camera that is moved between two viewports", async () => {
    await run(`world.clear(); hud.clear();
      add("left", mesh(${box}), [0, 0, -5]);
      add("right", mesh(${box}), [100, 0, -5]);
      add("cut", mesh(${box}), [0, 2.8, -5]);
      renderer.setScissorTest(true);
      game.draw = () => [0, 1].forEach((side) => {
        eye.position.x = side * 100;
        renderer.setViewport(side * 120, 0, 120, 160);
        renderer.setScissor(side * 120, 0, 120, 110);
        renderer.clear();
        renderer.render(world, eye);
      })`);
    expect([await click("left"), await click("right")]).toEqual([
      [60, 80],
      [180, 80],
    ]);
    expect([await pixel(60, 80), await pixel(180, 80)]).toEqual([RED, RED]);
    expect(await stateOf("cut")).toBe("off screen");
  });
});

test("on a busy three.js scene, the hit test agrees with Raycaster", async ({
  open,
  page,
  site,
}) => {
  const { game, inPage, run } = await openWorld({ open, page, site });
  // A speck far away is under each point. Why it cannot be pressed names the object in front.
  await run("crowd()");
  const expected = await inPage(`Array.from({ length: 200 }, (_, index) => {
    const caster = new THREE.Raycaster();
    caster.setFromCamera(new THREE.Vector2(Math.random() * 2 - 1, Math.random() * 2 - 1), eye);
    const speck = new THREE.Sprite(new THREE.SpriteMaterial({ depthWrite: false }));
    add("speck " + index, speck, caster.ray.at(40, new THREE.Vector3()).toArray()).scale.setScalar(1e-4);
    return caster.intersectObject(world.children[0])[0]?.object;
  }).map((object) => object && [object.id, object.type + (object.isInstancedMesh ? "s" : "")])`);
  const found = [];
  for (const index of expected.keys()) {
    const condition = { target: { label: `speck ${index}` }, is: "clickable" };
    const result = await game.call("wait_for", { condition, timeout_s: 0 });
    found.push(Number(/covered by \w+ (\d+)/.exec(JSON.stringify(result))?.[1]) % 1e8 || undefined);
  }
  expect(found).toEqual(expected.map((hit) => hit?.[0]));
  expect(new Set(found).size).toBeGreaterThan(25);
  expect(expected.map((hit) => hit?.[1])).toEqual(
    expect.arrayContaining(["Mesh", "Meshs", "Sprite", "SkinnedMesh", undefined]),
  );
});

test("a three.js edit shows at once, can be undone and leaves the game's state alone", async ({
  open,
  page,
  site,
}) => {
  const { game, inPage, run, pixel } = await openWorld({ open, page, site });
  await run(`window.crate = add("crate", mesh(new THREE.BoxGeometry()), [0, 0, -5]);
    crate.rotation.y = 7;
    add("shelf", new THREE.Group(), [1, 2, 3]).rotation.x = 1;
    add("badge", mesh(new THREE.PlaneGeometry(10, 10)), [5, 5, 0], hud)`);
  const target = { label: "crate" };
  const set = (member, value) => game.exec("set_value", { target, member, value });
  const state = () =>
    inPage(
      "JSON.stringify([crate.position, crate.rotation, crate.quaternion, crate.matrixWorld, world.children.map((each) => each.id), game.frames])",
    );
  const before = await state();

  await set("position.x", 3);
  expect([await pixel(120, 80), await pixel(190, 80), await pixel(5, 155)]).toEqual([
    BLACK,
    RED,
    RED,
  ]);
  await game.call("undo");
  await set("quaternion.x", 0.3);
  await game.call("undo");
  await game.call("delete_gameobject", { target });
  expect(await pixel(120, 80)).toEqual(BLACK);
  await game.call("undo");
  expect(await state()).toBe(before);

  await game.call("create_gameobject", { label: "bin", parent: { label: "shelf" } });
  await game.call("set_parent", { target, parent: { label: "bin" } });
  expect(await game.locator({ hierarchyPath: "/shelf/bin/crate" }).count()).toBe(1);
  expect(await pixel(120, 80)).toEqual(RED);
  for (const _ of [1, 2]) await game.call("undo");
  await game.call("editor_step");
  expect(JSON.parse(await state()).slice(0, -1)).toEqual(JSON.parse(before).slice(0, -1));

  await game.call("set_value", { member: "camera.fov", value: 20 });
  expect(await pixel(150, 80)).toEqual(RED);
  await game.call("undo");
  expect(await pixel(150, 80)).toEqual(BLACK);
  for (const member of ["scene.children.length", "renderer.domElement.width"])
    expect((await game.call("get_value", { member })).value).toBe(member[0] === "s" ? 2 : 240);

  const deadly = {
    material: null,
    geometry: null,
    "position.x": null,
    "rotation.order": "up",
    "material.map": 3,
    "material.color": null,
    "material.type": "Wood",
    "material.side": 9,
    "matrix.elements": [],
    "geometry.attributes.position": null,
    children: [1],
    isMesh: false,
  };
  for (const [member, value] of Object.entries(deadly))
    expect((await set(member, value)).errorCode, member).toMatch(/type_mismatch|not_writable/);

  // A picture that needs one of the game's callbacks cannot be repainted.
  await run("window.calls = 0; crate.onBeforeRender = () => calls++");
  await set("position.x", 3);
  await expect(pixel(120, 80)).rejects.toMatchObject({ errorCode: "unsupported" });
  expect(await inPage("calls")).toBe(1);
  expect((await game.call("console", { level: "error" })).entries).toEqual([]);
});

test("a three.js that the adapter does not know runs on, and is unsupported", async ({ open }) => {
  const game = await open(
    `<canvas id="view"></canvas><script>
      const gl = view.getContext("webgl");
      const renderer = { domElement: view, render() { gl.clearColor(1, 0, 0, 1); gl.clear(16384); } };
      __THREE_DEVTOOLS__.dispatchEvent(new CustomEvent("observe", { detail: renderer }));
      (function loop() { renderer.render({}, { isCamera: true }); requestAnimationFrame(loop); })();
    </script>`,
    { clock: "stepped" },
  );
  await expect(game.getByLabel("hero").count()).rejects.toMatchObject({
    errorCode: "unsupported",
    message: expect.stringContaining("three.js adapter failed"),
  });
  await game.call("editor_step");
  expect(decode(await game.call("capture_game_view")).at(1, 1)).toEqual(RED);
  expect((await game.call("console", { level: "error" })).entries).toEqual([]);
});

for (const clock of ["stepped", "realtime"]) {
  test(`a one-frame state of three.js is caught 100 times of 100, ${clock} @slow`, async ({
    open,
    page,
    site,
  }) => {
    const { game, inPage } = await openWorld({ open, page, site }, clock);
    await inPage(`const flash = add("flash", mesh(new THREE.BoxGeometry()), [0, 0, -5]);
      game.update = () => { flash.position.z = game.frames === game.due ? -5 : 5; }; game.update()`);
    let caught = 0;
    for (let round = 0; round < 100; round++) {
      await game.getByLabel("flash").waitFor({ state: "hidden" });
      const condition = { target: { label: "flash" }, is: "visible" };
      const wait = await game.arm(condition, { on_met: { capture: {} } });
      await inPage("game.due = game.frames + 2");
      const { frame, capture } = await wait.result();
      if (capture.frame === frame && `${decode(capture).at(120, 80)}` === `${RED}`) caught++;
    }
    expect(caught).toBe(100);

    if (clock === "stepped") return;
    await game.call("editor_pause");
    await game.call("set_value", { target: { label: "flash" }, member: "position.z", value: -5 });
    const shown = async () => [...PNG.sync.read(await page.screenshot({ clip: MIDDLE })).data];
    await expect.poll(shown).toEqual(RED);
  });
}
