import { withPixi } from "./support/games.ts";
import { BLACK, decode, RED } from "./support/image.ts";
import { pixiGame } from "./support/pages.ts";
import { expect, test } from "./support/test.ts";

const RELEASES = ["pixi.js", "pixi-middle", "pixi-oldest"];
const STEPPED = { clock: "stepped" };
const WIDE = { init: { width: 400, height: 200 } };

/** `cell(text)` puts a text in the next 40x40 cell, and returns the container that fills the cell. */
const CELLS = `
  let cells = 0;
  const cell = (text, parent = app.stage) => {
    const holder = parent.addChild(new PIXI.Container({ x: (cells % 10) * 40, y: (cells++ / 10 | 0) * 40 }));
    holder.addChild(new PIXI.Text({ text, x: 4, y: 14, style: { fontSize: 8, fill: "white" } }));
    return holder;
  };
  const painted = (width, height, paint) => {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    paint(canvas.getContext("2d"));
    return canvas;
  };
  const square = () => new PIXI.Graphics().rect(0, 0, 40, 40).fill("navy");`;

async function textsOf(game) {
  const { texts } = await game.call("describe_scene");
  return texts.map(({ text }) => text);
}

async function holds(game, target, is = "visible") {
  return (await game.call("wait_for", { condition: { target, is }, timeout_s: 0 })).met;
}

for (const pixi of RELEASES) {
  test(`a text is described unless opaque pixels hide all of it, on ${pixi}`, async ({
    open,
    site,
  }) => {
    const html = pixiGame(
      `${CELLS}
      // From the left: solid, a frame around a window, and solid in its left half only.
      const { source } = PIXI.Texture.from(painted(120, 40, (context) => {
        context.fillRect(0, 0, 100, 40);
        context.clearRect(50, 10, 20, 20);
      }));
      const part = (x, more) => new PIXI.Texture({ source, frame: new PIXI.Rectangle(x, 0, 40, 40), ...more });
      const sprite = (texture, options) => new PIXI.Sprite({ texture, ...options });
      cell("-png").addChild(sprite(part(0)));
      cell("window").addChild(sprite(part(40)));
      cell("half shows").addChild(sprite(part(80)));
      cell("-i").addChild(sprite(part(80), { anchor: 0.5, x: 20, y: 20 }));
      cell("f").addChild(sprite(part(80, { rotate: 12 })));
      cell("faint").addChild(sprite(part(0), { alpha: 0.5 }));
      cell("added").addChild(sprite(part(0), { blendMode: "add" }));
      cell("last letter").addChild(sprite(part(0), { width: 35 }));
      const borders = { leftWidth: 10, rightWidth: 10, topHeight: 10, bottomHeight: 10, width: 40, height: 40 };
      cell("-panel").addChild(new PIXI.NineSliceSprite({ texture: part(0), ...borders }));
      cell("frame").addChild(new PIXI.NineSliceSprite({ texture: part(40), ...borders }));
      cell("-tiled").addChild(new PIXI.TilingSprite({ texture: part(0), width: 40, height: 40 }));
      cell("-baked").addChild(sprite(app.renderer.generateTexture(square())));
      cell("-glossy").addChild(square().rect(0, 0, 9, 9).fill({ color: "white", alpha: 0.2 }));
      cell("hole").addChild(square().rect(2, 10, 30, 20).cut());
      cell("filtered").addChild(square()).filters = new PIXI.AlphaFilter({ alpha: 0.3 });
      const both = cell("-both");
      both.addChild(square());
      both.filters = new PIXI.AlphaFilter({ alpha: 0.3 });
      const sorted = cell("raised");
      sorted.addChild(square());
      sorted.children[0].zIndex = 1;
      const masked = cell("-group");
      masked.mask = masked.addChild(new PIXI.Container({ y: 30, children: [square()] }));
      const open = cell("inside");
      open.mask = open.addChild(square());
      cell("-dom");
      cell("glass");
      for (let count = 0; count < 40; count++) box("", 0, 0, 150, 50);`,
      {
        ...WIDE,
        html: `<div style="position: absolute; left: 360px; top: 40px; width: 40px; height: 40px; background: #123"></div>
          <div style="position: absolute; left: 0; top: 80px; width: 40px; height: 40px; background: #1238"></div>`,
      },
    );
    const game = await open(withPixi(site, pixi, html), STEPPED);
    expect(await textsOf(game)).toEqual([
      ...["window", "half shows", "f", "faint", "added", "last letter", "frame", "hole"],
      ...["filtered", "raised", "inside", "glass"],
    ]);
  });

  test(`textures go by their aliases, and every rendered tree counts, on ${pixi}`, async ({
    open,
    site,
  }) => {
    const html = pixiGame(`${CELLS}
      const image = painted(8, 8, (context) => context.fillRect(0, 0, 8, 8));
      const src = (state.src = image.toDataURL());
      box("Hero", 0xffffff).texture = await PIXI.Assets.load({ alias: ["hero", "player"], src });
      app.stop();
      const hud = new PIXI.Container({ label: "Hud" });
      box("Button", 0xff0000, 100, 40, 20, hud).eventMode = "static";
      hud.children[0].on("pointertap", () => (state.hudShown = false));
      state.hudShown = true;
      requestAnimationFrame(function draw() {
        app.render();
        if (state.hudShown) app.renderer.render({ container: hud, clear: false });
        requestAnimationFrame(draw);
      });`);
    const game = await open(withPixi(site, pixi, html), STEPPED);
    const { objects } = await game
      .call("wait_for", {
        condition: { target: "/Hud/Button", is: "clickable" },
      })
      .then(() => game.call("find_gameobjects", { target: { texture: "player" } }));
    expect(objects).toMatchObject([{ label: "Hero", texture: "hero" }]);
    const renamed = await game.arm({ target: { texture: "knight" }, is: "visible" });
    await game.call("editor_step", { frames: 2 });
    await game.page.evaluate(`PIXI.Cache.set("knight", PIXI.Assets.get("hero"))`);
    await renamed.result();

    const view = await game.call("capture_scene_view");
    const [x, y] = [110 - view.origin.x, 55 - view.origin.y].map((at) =>
      Math.round(at * view.scale),
    );
    expect(decode(view).at(x, y)).toEqual(RED);
    expect(await game.exec("delete_gameobject /Hud")).toMatchObject({
      errorCode: "invalid_target",
    });
    const gone = await game.arm({ target: { label: "Button" }, is: "hidden" });
    const { endFrame } = await game.getByLabel("Button").click();
    expect((await gone.result()).frame).toBe(endFrame);
  });

  test(`a scene view shows what is culled and leaves the frame as drawn, on ${pixi}`, async ({
    open,
    site,
  }) => {
    const html = pixiGame(`const square = box("Square", 0xff0000, 10, 10);
      const far = box("Far", 0xff0000, 300, 40);
      // The first release's setter is upside down.
      for (const value of [true, false]) if (!far.culled) far.culled = value;
      app.ticker.add(() => { square.x = 110 - square.x; }, undefined, PIXI.UPDATE_PRIORITY.UTILITY);`);
    const game = await open(withPixi(site, pixi, html), STEPPED);
    const next = { member: "Time.frameCount", op: "changed" };
    const arm = (capture) =>
      game.arm(next, { on_met: { capture }, report: ["stage.children.0.x"] });
    for (let round = 0; round < 2; round++) {
      const waits = [await arm({ view: "scene" }), await arm({ target: "/Square" }), await arm({})];
      const [view, crop, whole] = await Promise.all(waits.map((wait) => wait.result()));
      const x = crop.report["stage.children.0.x"];
      expect(crop.capture.origin.x).toBeCloseTo(x);
      expect(decode(crop.capture).at(10, 10)).toEqual(RED);
      expect(decode(whole.capture).at(x + 10, 20)).toEqual(RED);
      const { origin, scale } = view.capture;
      const far = [310 - origin.x, 55 - origin.y].map((at) => Math.round(at * scale));
      expect(decode(view.capture).at(...far)).toEqual(RED);
    }
    await game.call("set_value", { target: "/Far", member: "x", value: 150 });
    expect(await holds(game, "/Far")).toBe(false);
  });
}

test("on a busy screen, each described point is one at which Pixi itself hits that object", async ({
  open,
}) => {
  const game = await open(
    pixiGame(
      `class Wide extends PIXI.Sprite { containsPoint({ x, y }) { return Math.hypot(x, y) < 2; } }
      const masked = app.stage.addChild(new PIXI.Container({ angle: 10 }));
      masked.mask = box("Window", 0, 50, 50, 150);
      for (let n = 0; n < 150; n++) {
        const item = [
          () => box(),
          () => new PIXI.Graphics().circle(0, 0, 12).fill("red"),
          () => new PIXI.Container({ hitArea: new PIXI.Circle(5, 5, 10) }),
          () => new Wide({ texture: PIXI.Texture.WHITE, scale: 8 }),
          () => new PIXI.Container({ children: [box(), box("", 0, 25)] }),
        ][n % 5]();
        Object.assign(item, { label: "n" + n, eventMode: "static", angle: Math.random() * 360 });
        item.position.set(Math.random() * 400, Math.random() * 200);
        (n % 3 ? app.stage : masked).addChild(item);
      }`,
      WIDE,
    ),
    STEPPED,
  );
  const { pressable } = await game.call("describe_scene", { limit: 200 });
  const hits = await game.page.evaluate((points) => {
    const boundary = new PIXI.EventBoundary(app.stage);
    return points.map(({ x, y }) => boundary.hitTest(x, y)?.label);
  }, pressable);
  expect(hits.length).toBeGreaterThan(70);
  expect(hits).toEqual(pressable.map(({ label }) => label));
});

test("layers, masks, slots, particles, DOM containers and tagged text read as they are drawn", async ({
  open,
}) => {
  const game = await open(
    pixiGame(
      `${CELLS}
      const top = new PIXI.RenderLayer();
      const lifted = cell("lifted");
      lifted.addChild(square());
      const escaped = cell("escaped");
      escaped.mask = escaped.addChild(Object.assign(square(), { y: 30, label: "Stencil" }));
      const buried = cell("-buried");
      top.attach(lifted.children[0], escaped.children[0], buried.addChildAt(square(), 0));
      new PIXI.RenderLayer().attach(cell("-nowhere"));
      const inverse = cell("-inverse");
      inverse.setMask({ mask: inverse.addChild(square()), inverse: true });
      cell("loose").mask = new PIXI.Graphics({ y: 500 }).rect(0, 0, 400, 40).fill("red");
      app.stage.addChild(top);
      const tagStyles = { red: { fill: "red" } };
      app.stage.addChild(new PIXI.Text({ text: "<red>Hot</red> <a>", y: 50, style: { tagStyles } }));
      app.stage.addChild(new PIXI.HTMLText({ text: "It&#39;s&nbsp;&times;2<style>b{}</style>", x: 200, y: 50 }));
      app.stage.addChild(new PIXI.SplitText({ text: "Split", x: 300, y: 50, style: {} }), new PIXI.SmoothGraphics());

      // As Spine does: the objects in its slots are left out of Pixi's pass, and it draws them itself.
      class Skeleton extends PIXI.Container {
        collectRenderables(...parameters) {
          for (const child of this.children) {
            child.includeInBuild = true;
            child.collectRenderables(...parameters);
            child.includeInBuild = false;
          }
        }
      }
      const slotted = { includeInBuild: false, eventMode: "static", onpointertap: () => (state.tapped = true) };
      Object.assign(box("Slotted", 0xff0000, 0, 170, 20, app.stage.addChild(new Skeleton())), slotted);
      Object.assign(box("Skipped", 0xff0000, 30, 170), slotted);

      const sparks = app.stage.addChild(new PIXI.ParticleContainer({ label: "Sparks", x: 100 }));
      sparks.addParticle(new PIXI.Particle({ texture: PIXI.Texture.WHITE, y: 150, scaleX: 20, scaleY: 10, tint: 0xff0000 }));
      const element = Object.assign(document.createElement("button"), { onclick: () => (state.clicked = true) });
      element.style = "width: 30px; height: 20px";
      app.stage.addChild(new PIXI.DOMContainer({ label: "Form", element, anchor: 1, x: 300, y: 150 }));`,
      WIDE,
    ),
    STEPPED,
  );
  expect(await textsOf(game)).toEqual([
    "lifted",
    "escaped",
    "loose",
    "Hot <a>",
    "It's ×2",
    "Split",
  ]);
  const loose = decode(await game.call("capture_game_view"));
  expect(Array.from({ length: 30 }, (_, x) => loose.at(204 + x, 19)[0]).some(Boolean)).toBe(true);
  expect(await holds(game, { label: "Stencil" })).toBe(false);
  for (const type of ["RenderLayer", "SplitText", "SmoothGraphics"]) {
    const { objects } = await game.call("find_gameobjects", { target: { type } });
    expect(objects.map((one) => [one.type, one.label])).toEqual([[type, undefined]]);
  }

  expect([loose.at(10, 180), loose.at(40, 180)]).toEqual([RED, BLACK]);
  expect(await holds(game, { label: "Skipped" })).toBe(false);
  await game.getByLabel("Slotted").click();
  expect((await game.call("get_value", { member: "state.tapped" })).value).toBe(true);

  expect(await holds(game, "/Sparks")).toBe(true);
  const sparks = await game.getByLabel("Sparks").capture();
  expect(sparks).toMatchObject({ width: 20, height: 10, origin: { x: 100, y: 150 } });
  expect(decode(sparks).at(10, 5)).toEqual(RED);

  await game.call("capture_scene_view");
  expect((await game.call("describe_scene")).dom).toMatchObject([{ x: 285, y: 140 }]);
  expect(await game.getByLabel("Form").click()).toMatchObject({ x: 285, y: 140 });
  expect((await game.call("get_value", { member: "state.clicked" })).value).toBe(true);
});

test("follows a game through a resize, a new renderer and a stage of its own", async ({ open }) => {
  const game = await open(
    pixiGame(`state.taps = 0;
      window.button = (parent) => Object.assign(box("Button", 0xff0000, 100, 40, 20, parent), {
        eventMode: "static", onpointertap: () => state.taps++ });
      button(app.stage.addChild(new PIXI.Container({ isRenderGroup: true })));`),
    STEPPED,
  );
  const restart = (options) => `app.destroy(true);
    await app.init(${options});
    document.querySelector("#game").append(app.canvas);`;
  let taps = 0;
  for (const [change, scale] of [
    ["app.renderer.resize(150, 80, 2)", 2],
    [`${restart(`{ width: 300, height: 90, preference: "canvas" }`)} button(app.stage)`, 1],
    [
      `${restart("{ width: 200, height: 100, autoStart: false }")}
      const world = new PIXI.Container();
      button(world);
      PIXI.Ticker.shared.add(() => app.renderer.render(world));`,
      1,
    ],
  ]) {
    await game.page.evaluate(`(async () => { ${change} })()`);
    const point = { x: 110 * scale, y: 50 * scale };
    expect(await game.getByLabel("Button").click(), change).toMatchObject(point);
    expect((await game.call("get_value", { member: "state.taps" })).value).toBe(++taps);
    expect(decode(await game.getByLabel("Button").capture()).at(10, 10)).toEqual(RED);
    expect((await game.call("capture_scene_view")).bytes).toBeGreaterThan(0);
  }
});
