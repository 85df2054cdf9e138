import path from "node:path";
import { PNG } from "pngjs";
import { serveModule, withPixi } from "../support/games.ts";
import { BLACK, decode, RED } from "../support/image.ts";
import { expect, test } from "../support/test.ts";

const briefly = { timeout_s: 0.05 };
const redPixel = PNG.sync.write({ width: 1, height: 1, data: Buffer.from(RED) });

/** `calls` counts the runs of the game's own code. `ghost` shows for one frame after `flash` is set. */
const GAME = `<script src="/pixi.js"></script><script>
  const app = new PIXI.Application({ width: 200, height: 100 });
  document.body.append(app.view);
  const add = (node, fields, parent = app.stage) => parent.addChild(Object.assign(node, fields));
  const box = (name, x, y, size, parent) =>
    add(new PIXI.Sprite(PIXI.Texture.WHITE), { name, x, y, width: size, height: size, tint: 0xff0000 }, parent);
  var calls = 0, flash = false;
  class Spinner extends PIXI.Container { updateTransform() { calls++; super.updateTransform(); } }
  app.renderer.on("prerender", () => calls++);
  const level = add(new Spinner(), { name: "level", x: 10 });
  const hero = box("hero", 0, 0, 20, level), ghost = box("ghost", 180, 80, 20);
  app.ticker.add(() => ([ghost.visible, flash] = [flash, false]));

  const list = add(new PIXI.Container(), { name: "list", x: 50, rotation: 0.2 });
  list.mask = add(new PIXI.Graphics().beginFill(0xffffff).drawRect(0, 0, 20, 20), {}, list);
  box("shown", 10, 0, 40, list).interactive = true;
  box("cut", 0, 30, 10, list);
  add(new PIXI.Text("Under", { fontSize: 8 }), { x: 105, y: 5 });
  add(new PIXI.Graphics().beginFill(0xff).drawRect(0, 0, 40, 20), { x: 100 });
  PIXI.BitmapFont.from("font", { fontSize: 10, fill: "white" });
  add(new PIXI.BitmapText("Score 7", { fontName: "font" }), { y: 80 });
  add(new PIXI.AnimatedSprite([PIXI.Texture.EMPTY]));
  add(new PIXI.TilingSprite(PIXI.Texture.WHITE, 5, 5), { x: 60, y: 80 });
  add(new PIXI.NineSlicePlane(PIXI.Texture.WHITE, 2, 2, 2, 2), { x: 70, y: 80 });
  add(new PIXI.SimpleRope(PIXI.Texture.WHITE, [new PIXI.Point(0, 0), new PIXI.Point(9, 0)]), { x: 95, y: 90 });
  box("spark", 120, 80, 5, add(new PIXI.ParticleContainer()));
  const cached = add(new PIXI.Container(), { x: 170, y: 40 });
  box("inner", 0, 0, 10, cached);
  cached.cacheAsBitmap = true;
  PIXI.Assets.add("coin", "/art/gold.png");
  sameframe.holdReady(PIXI.Assets.load("coin").then((texture) => add(new PIXI.Sprite(texture), { x: 150 })));
</script>`;

for (const [release, tag] of [
  ["pixi-7", ""],
  ["pixi-7.0", " @slow"],
]) {
  test(`${release} is read and edited from a script tag${tag}`, async ({ open, page, site }) => {
    site.route("/art/gold.png", (_, response) => {
      response.writeHead(200, { "content-type": "image/png" }).end(redPixel);
    });
    const game = await open(withPixi(site, release, GAME), { clock: "stepped" });
    await game.call("editor_step");
    const pixel = async (x, y) => decode(await game.call("capture_game_view")).at(x, y);
    const valueAt = async (member) => (await game.call("get_value", { member })).value;
    const callsBefore = await page.evaluate("calls");

    await test.step("it has roots, types, texts and textures", async () => {
      expect((await game.status()).renderer).toMatch(/^pixi 7\.\d\.\d webgl$/);
      expect(await valueAt("app.screen.width")).toBe(200);
      expect(await valueAt("stage.children[0].name")).toBe("level");
      const types = "Text BitmapText AnimatedSprite TilingSprite NineSlicePlane ParticleContainer";
      for (const type of types.split(" ")) expect(await game.getByType(type).count(), type).toBe(1);
      for (const texture of ["coin", "gold.png"])
        expect(await game.locator({ texture }).value("x")).toBe(150);
      const { texts } = await game.call("describe_scene");
      expect(texts.map(({ text }) => text)).toEqual(["Score 7"]);
    });

    await test.step("a mask cuts off what is outside it", async () => {
      await game.getByLabel("cut").waitFor({ state: "hidden", timeout_s: 0 });
      const clickable = { target: { label: "shown" }, is: "clickable" };
      await game.waitFor(clickable, { timeout_s: 0 });
    });

    await test.step("edits show and are undone, and none of the game's code runs", async () => {
      const before = await game.call("capture_game_view");
      await game.call("set_value", { target: "/level", member: "y", value: 40 });
      expect([await pixel(15, 5), await pixel(15, 45)]).toEqual([BLACK, RED]);
      const { instanceId } = await game.call("create_gameobject", {
        label: "bag",
        parent: "/list",
      });
      await game.call("set_parent", { target: "/level", parent: instanceId });
      await game.call("capture_scene_view");
      const blend = { target: "/ghost", member: "blendMode", value: 99 };
      await expect(game.call("set_value", blend)).rejects.toThrow(/BLEND_MODES/);
      for (const _ of [1, 2, 3]) await game.call("undo");
      expect((await game.call("capture_game_view")).base64).toBe(before.base64);
      expect(await page.evaluate("calls")).toBe(callsBefore);
    });

    await test.step("an edit inside a cached container shows", async () => {
      await game.call("set_value", { target: { label: "inner" }, member: "y", value: 20 });
      expect([await pixel(175, 45), await pixel(175, 65)]).toEqual([BLACK, RED]);
    });

    await test.step("with a render method of the game's, an edit shows on the next frame", async () => {
      await page.evaluate("level._render = () => calls++, 0");
      await game.call("set_value", { target: "/level", member: "y", value: 40 });
      await expect(pixel(15, 5)).rejects.toMatchObject({ errorCode: "unsupported" });
      expect(await game.exec("capture_scene_view")).toMatchObject({ errorCode: "unsupported" });
      expect(await page.evaluate("calls")).toBe(callsBefore);
      await game.call("editor_step");
      expect(await pixel(15, 45)).toEqual(RED);
      await game.getByLabel("shown").click(briefly);
    });

    await test.step("a new application is followed, and markup is no text", async () => {
      await page.evaluate(`app.destroy(true);
        const next = new PIXI.Application({ width: 200, height: 100 });
        document.body.append(next.view);
        next.stage.addChild(PIXI.HTMLText ? new PIXI.HTMLText("<b>Once</b> more") : new PIXI.Text("Once more")), 0`);
      await game.getByText("Once more").waitFor();
    });
    expect((await game.call("console", { level: "error" })).entries).toEqual([]);
  });
}

test("a one-frame state of Pixi 7 is caught 100 times of 100 @slow", async ({
  open,
  page,
  site,
}) => {
  site.route("/art/gold.png", (_, response) => response.end(redPixel));
  const game = await open(withPixi(site, "pixi-7", GAME));
  const ghost = { target: { label: "ghost" }, is: "visible" };
  for (let round = 0; round < 100; round++) {
    await game.waitFor({ not: ghost });
    const wait = await game.arm(ghost, { on_met: { capture: {} } });
    await page.evaluate("flash = true");
    expect(decode((await wait.result()).capture).at(190, 90)).toEqual(RED);
  }
});

let busyScene: Promise<string>;
for (const [release, tag] of [
  ["pixi-7", ""],
  ["pixi.js", ""],
  ["pixi-7.0", " @slow"],
  ["pixi-oldest", " @slow"],
]) {
  test(`the hit test agrees with that of ${release}${tag}`, async ({ open, page, site }) => {
    busyScene ??= serveModule(site, path.join(import.meta.dirname, "pixi-busy.ts"));
    const html = `<canvas></canvas><script>document.querySelector("canvas").getContext("2d")</script>
      <script src="/pixi.js"></script><script type="module" src="${await busyScene}"></script>`;
    await open(withPixi(site, release, html));
    const { differing, receivers } = await page.evaluate("compareHitTests(3000)");
    expect(differing).toBe(0);
    expect(receivers).toBeGreaterThan(20);
  });
}
