/** What is special to Phaser, on its UMD builds. The conformance suite has the rest. */
import { readFileSync } from "node:fs";
import { attach } from "sameframe/playwright";
import { BLACK, BLUE, decode, GREEN, RED } from "../support/image.ts";
import { pixiGame } from "../support/pages.ts";
import { expect, test } from "../support/test.ts";

const STEPPED = { clock: "stepped", seed: 1 };
const briefly = { timeout_s: 0.05 };
const BUILDS = [
  ["phaser", "WEBGL", ""],
  ["phaser-3", "WEBGL", " @slow"],
  ["phaser-oldest", "WEBGL", " @slow"],
  ["phaser-3", "CANVAS", " @slow"],
];

function phaserScript(site, release) {
  const file = new URL(`../../node_modules/${release}/dist/phaser.min.js`, import.meta.url);
  const url = site.route(`/releases/${release}`, (_, response) => {
    response.writeHead(200, { "content-type": "text/javascript" }).end(readFileSync(file));
  });
  return `<script src="${url}"></script>`;
}

/** A 200x100 game, shown at twice its size. `run(key, create)` adds a scene and starts it. */
const pageFor = (type) => `<script>
  const game = new Phaser.Game({
    type: Phaser.${type}, width: 200, height: 100, zoom: 2, pixelArt: true, audio: { noAudio: true },
    parent: document.body, dom: { createContainer: true }, physics: { default: "arcade" },
  });
  const log = [];
  const run = (key, create) => game.scene.add(key, { create() { create(this); } }, true);
  const button = (object, name) => object.setName(name).setInteractive().on("pointerdown", () => log.push(name));
  const rect = (scene, x, y, size, colour = 0xff0000) => scene.add.rectangle(x, y, size, size, colour).setOrigin(0);
  game.events.once("ready", () => {
    const texture = game.textures.createCanvas("art", 32, 16);
    texture.context.fillStyle = "red";
    texture.context.fillRect(0, 0, 32, 16);
    texture.refresh();
    texture.add("coin", 0, 0, 0, 16, 16);
    texture.add(3, 0, 16, 0, 16, 16);
    texture.add("trimmed", 0, 0, 0, 8, 6).setTrim(16, 16, 1, 2, 8, 6);
    const font = { image: "art", width: 8, height: 8, chars: "GO", charsPerRow: 2 };
    game.cache.bitmapFont.add("font", Phaser.GameObjects.RetroFont.Parse({ sys: game }, font));
  });
</script>`;

/** Each makes one red object, named after its key. */
const KINDS = {
  Image: `s.add.image(0, 0, "art", "trimmed").setFlip(true, true).setOrigin(0.25, 1).setScale(2)`,
  Sprite: `s.add.sprite(0, 0, "art", 3).setCrop(0, 0, 6, 16)`,
  BitmapText: `s.add.bitmapText(0, 0, "font", "GOO").setOrigin(0.5)`,
  Text: `s.add.text(0, 0, "Hi", { color: "red", backgroundColor: "red" })`,
  Graphics: `s.add.graphics().fillStyle(0xff0000).fillCircle(4, 0, 8).translateCanvas(9, 0).fillRect(0, 0, 9, 4)`,
  Rectangle: `s.add.rectangle(0, 0, 20, 8, 0xff0000).setAngle(90)`,
  Arc: `s.add.circle(0, 0, 9, 0xff0000)`,
  Ellipse: `s.add.ellipse(0, 0, 20, 12, 0xff0000)`,
  Polygon: `s.add.polygon(0, 0, [-8, -8, 8, -8, 8, 8, -8, 8], 0xff0000)`,
  TileSprite: `s.add.tileSprite(0, 0, 24, 12, "art", "coin")`,
  Blitter: `s.add.blitter(0, 0, "art", "coin").create(3, 2).parent`,
  Container: `s.add.container(0, 0, [rect(s, -4, -4, 6), s.add.container(8, 4, rect(s, 0, 0, 3)).setScale(2)]).setAngle(180)`,
  TilemapLayer: `((map) => map.createLayer(0, map.addTilesetImage("art")))(s.make.tilemap({ data: [[0, 1]], tileWidth: 8, tileHeight: 8 }))`,
};

/** Three scenes of 60 pressable objects, seen through turned, zoomed and overlapping cameras. */
const BUSY = `for (const key of ["Back", "Paused", "Front"]) run(key, (s) => {
  const any = (from, to) => from + Math.random() * (to - from);
  s.cameras.main.setZoom(1.3).setScroll(14, -9).setRotation(0.2);
  const small = s.cameras.add(120, 10, 70, 50).setZoom(0.4);
  const outer = s.add.container(60, 20).setAngle(20);
  const inner = s.add.container(10, 5).setScale(0.8, 1.2);
  const parents = [null, null, outer.add(inner), inner, s.add.layer(), s.add.container().setVisible(false)];
  for (let count = 0; count < 60; count++) {
    const object = count % 7 ? s.add.image(0, 0, "art", "coin") : s.add.zone(0, 0, 16, 16);
    if (count % 3 === 0) object.setInteractive(new Phaser.Geom.Circle(8, 8, 7), Phaser.Geom.Circle.Contains);
    button(object, key + count).setPosition(any(0, 200), any(0, 100)).setAngle(any(0, 360));
    object.setScale(any(0.5, 1.4)).setDepth(count % 4).setScrollFactor(count % 5 ? 1 : 0.3);
    parents[count % 6]?.add(object);
    if (count % 8 === 0) small.ignore(object);
    if (count % 11 === 0) object.disableInteractive();
  }
});`;

for (const [release, type, tag] of BUILDS) {
  test(`${release} on ${type} can be read, pressed and edited${tag}`, async ({
    open,
    page,
    site,
  }) => {
    const game = await open(phaserScript(site, release) + pageFor(type), STEPPED);
    const step = (frames = 1) => game.call("editor_step", { frames });
    const run = (code) => page.evaluate(`{ ${code} }; 0`);
    const start = async (code) => {
      await run(
        `for (const key of Object.keys(game.scene.keys)) game.scene.remove(key); log.length = 0; ${code}`,
      );
      await step(2);
    };
    const find = async (target) => (await game.call("find_gameobjects", { target })).objects;
    const read = async (member, target?) =>
      (await game.call("get_value", { member, target })).value;
    const stateOf = async (target, is = "visible") =>
      (await game.call("wait_for", { condition: { target, is }, timeout_s: 0 })).value;
    const picture = async () => decode(await game.call("capture_game_view"));
    const pressed = () => page.evaluate("log.splice(0)");

    await test.step("it is ready one frame after load", async () => {
      expect(await game.status()).toMatchObject({
        frame: 1,
        renderer: expect.stringMatching(`^phaser .* ${type.toLowerCase()}$`),
      });
    });

    await test.step("each kind has its type, and its box is where a moved camera draws it", async () => {
      await start(`run("Level", (s) => {
        s.cameras.main.setViewport(20, 4, 170, 90).setZoom(1.5).setScroll(40, 20);
        ${Object.entries(KINDS)
          .map(
            ([name, make]) =>
              `Object.assign(${make}.setPosition(100, 50).setScrollFactor(0.5), { name: "${name}", type: "foe", visible: false });`,
          )
          .join("\n")}
      })`);
      for (const label of Object.keys(KINDS)) {
        await game.call("set_value", { target: { label }, member: "visible", value: true });
        const { data, width } = await picture();
        const drawn = [...Array(data.length / 4).keys()].filter((at) => data[at * 4] > 64);
        const [xs, ys] = [drawn.map((at) => at % width), drawn.map((at) => Math.floor(at / width))];
        const pixels = [Math.min(...xs), Math.min(...ys), Math.max(...xs) + 1, Math.max(...ys) + 1];
        const { origin, ...size } = await game.getByLabel(label).capture();
        const [x, y] = [origin.x / 2, origin.y / 2];
        const box = [x, y, x + size.width, y + size.height];
        expect
          .soft(
            Math.max(...box.map((edge, at) => Math.abs(edge - pixels[at]))),
            `${label}: ${box} for ${pixels}`,
          )
          .toBeLessThanOrEqual(2);
        expect
          .soft(await find({ label }))
          .toMatchObject([{ type: label, hierarchyPath: `/Level/${label}` }]);
        await game.call("undo");
      }
      const labels = async (target) => (await find(target)).map(({ label }) => label);
      expect(await labels({ texture: "art" })).toEqual([
        "Image",
        "Sprite",
        "TileSprite",
        "Blitter",
        "TilemapLayer",
      ]);
      expect([
        await labels({ texture: "trimmed" }),
        await labels({ texture: "art/3" }),
        await labels({ text: "goo" }),
      ]).toEqual([["Image"], ["Sprite"], ["BitmapText"]]);
    });

    await test.step("scenes, cameras and masks decide what is seen and pressed", async () => {
      await start(`run("Level", (s) => {
        s.score = 7;
        s.registry.set("lives", 3);
        s.player = button(rect(s, 1010, 10, 20), "hero");
        s.cameras.main.setScroll(1000, 0).ignore(rect(s, 1050, 10, 10).setName("ignored"));
        s.cameras.add(150, 0, 50, 50).setScroll(3000, 0);
        button(rect(s, 3010, 10, 10), "inset");
        s.add.text(1000, 80, "Buried", { fontSize: 10 });
        s.add.text(1100, 80, "Hidden", { fontSize: 10 });
        s.add.image(1095, 76, "art", "coin").setOrigin(0).setScale(4, 2);
        const shape = s.make.graphics({}, false).fillCircle(1080, 50, 10);
        const list = s.add.container(0, 0, [rect(s, 1075, 45, 6).setName("inside"), rect(s, 1075, 65, 6).setName("outside")]);
        if (s.renderer.renderNodes) list.enableFilters().filters.external.addMask(shape);
        else list.setMask(shape.createGeometryMask());
        s.add.renderTexture(1000, 40, 40, 12).draw(s.make.text({ text: "Quiz" }, false));
      });
      run("Hud", (s) => {
        s.add.rectangle(0, 76, 60, 24, 0x0000ff).setOrigin(0);
        button(rect(s, 110, 10, 30), "menu");
        s.add.text(112, 20, "Menu", { fontSize: 10 });
        s.add.dom(120, 60, "button", "width: 20px; height: 10px").setName("native").node.onclick = () => log.push("native");
      })`);
      expect(await find({ field: "player" })).toMatchObject([{ hierarchyPath: "/Level/hero" }]);
      await game.call("set_value", { member: "phaser.registry.values.lives", value: 5 });
      expect([
        await read("phaser.scene.keys.Level.score"),
        await read("registry.values.lives", "/Level"),
      ]).toEqual([7, 5]);
      const states = {};
      for (const label of ["hero", "ignored", "inset", "inside", "outside"])
        states[label] = await stateOf({ label });
      expect(states).toEqual({
        hero: "visible",
        ignored: "off screen",
        inset: "visible",
        inside: "visible",
        outside: "off screen",
      });
      await expect(game.getByText("Quiz").waitFor({ state: "hidden" })).rejects.toMatchObject({
        errorCode: "unsupported",
      });
      expect(await game.call("describe_scene")).toMatchObject({
        pressable: [
          { label: "hero", field: "player", x: 40, y: 40 },
          { label: "inset", x: 330, y: 30 },
          { label: "menu" },
        ],
      });
      expect(JSON.stringify(await game.call("describe_scene"))).not.toMatch(/Buried|Hidden/);
      for (const target of [{ label: "inset" }, { text: "Menu" }, { label: "native" }])
        await game.locator(target).click(briefly);
      expect(await pressed()).toEqual(["inset", "menu", "native"]);

      await expect(game.getByText("Buried").click(briefly)).rejects.toThrow(
        /takes no pointer events/,
      );
      await run(`game.scene.keys.Level.input.on("pointerdown", () => log.push("anywhere"))`);
      await game.getByLabel("inside").click(briefly);
      await run("game.scene.keys.Level.player.disableInteractive()");
      await expect(game.getByLabel("hero").click(briefly)).rejects.toThrow(/is not interactive/);
      expect(await pressed()).toEqual(["anywhere"]);

      await run(`game.scene.pause("Level"), game.scene.sleep("Hud")`);
      expect([await stateOf({ label: "inset" }), await stateOf({ label: "menu" })]).toEqual([
        "visible",
        "hidden",
      ]);
      await expect(game.getByLabel("inset").click(briefly)).rejects.toThrow(/scene is paused/);
      await run(`game.scene.resume("Level"), game.scene.keys.Level.cameras.main.fadeOut(50)`);
      await game.getByLabel("hero").waitFor({ state: "hidden", timeout_frames: 6 });
    });

    await test.step("a click goes to the object that Phaser then tells, on a busy screen", async () => {
      await start(BUSY);
      await run(`game.scene.pause("Paused")`);
      const notes = () =>
        page.evaluate(
          "game.scene.scenes.flatMap((s) => s.input._list.map(({ input }) => input.localX)).join()",
        );
      const before = await notes();
      const { pressable } = await game.call("describe_scene", { limit: 200 });
      expect(await notes()).toBe(before);
      expect(pressable.length).toBeGreaterThan(40);
      const press = `(x, y) => {
        for (const type of ["mousemove", "mousedown", "mouseup"]) game.canvas.dispatchEvent(new MouseEvent(type, { clientX: x, clientY: y, buttons: 1 }));
        return log.splice(0).join();
      }`;
      const told = await page.evaluate(
        `${JSON.stringify(pressable)}.map(({ x, y }) => (${press})(x, y))`,
      );
      expect(told).toEqual(pressable.map(({ label }) => label));

      // A dot in a scene that takes no input asks the hit test about any point: a refusal names the hit.
      await run(
        `run("Probe", (s) => { s.input.enabled = false; window.dot = s.add.rectangle(0, 0, 0.01, 0.01, 0).setName("dot").setInteractive(); })`,
      );
      await step();
      const answers = await page.evaluate(`(async () => {
        const answers = [];
        for (let count = 0; count < 200; count++) {
          const [x, y] = [400, 200].map((size) => 1 + Math.floor(Math.random() * (size - 2)));
          dot.setPosition(x / 2, y / 2);
          const { error } = await sameframe.exec("simulate_pointer", { target: { label: "dot" }, timeout_s: 0 });
          answers.push([/\\/((Back|Front|Paused)\\d+)/.exec(error)?.[1] ?? "", (${press})(x, y)]);
        }
        return answers;
      })()`);
      expect(answers.filter(([ours, theirs]) => ours !== theirs)).toEqual([]);
      expect(answers.filter(([ours]) => ours).length).toBeGreaterThan(50);
    });

    await test.step("a mask hides what its pixels hide", async () => {
      // Clear but for its top left quarter.
      await run(`const quarter = game.textures.createCanvas("quarter", 20, 20);
        quarter.context.fillRect(0, 0, 10, 10);
        quarter.refresh()`);
      const image = `s.make.image({ key: "quarter", x: 40, y: 40, scale: 4 }, false)`;
      const shape = "s.make.graphics({}, false).fillStyle(0xffffff).fillRect(0, 0, 40, 40)";
      const ways =
        release === "phaser"
          ? ["internal", "external"].flatMap((side) =>
              [image, shape, `${image}, true`, `"quarter"`].map(
                (mask) => `enableFilters().filters.${side}.addMask(${mask})`,
              ),
            )
          : [
              `setMask(${type === "WEBGL" ? `${image}.createBitmapMask` : `${shape}.createGeometryMask`}())`,
            ];
      const places = { near: [14, 14], far: [54, 14], low: [14, 64], away: [114, 14] };
      for (const way of ways) {
        // One with no size is filtered as the camera sees it.
        for (const size of ["", ".setSize(120, 120)"]) {
          await start(`run("Level", (s) => s.add.container(50, 50, Object.entries(${JSON.stringify(places)})
            .map(([name, [x, y]]) => rect(s, x - 52, y - 52, 4).setName(name)))${size}.${way})`);
          const drawn = await picture();
          const [seen, expected] = [{}, {}];
          for (const [label, [x, y]] of Object.entries(places)) {
            if (size && label === "away") continue;
            seen[label] = (await stateOf({ label })) === "visible";
            expected[label] = drawn.at(x, y)[0] === 255;
          }
          expect(seen, size + way).toEqual(expected);
          expect(new Set(Object.values(seen)).size, size + way).toBe(2);
        }
      }
    });

    await test.step("a repaint shows an edit, and neither runs nor moves the game", async () => {
      await start(`run("Level", (s) => {
        s.under = button(s.physics.add.existing(rect(s, 20, 20, 20, 0x00ff00)), "under");
        s.over = rect(s, 20, 20, 20).setName("over");
        s.add.container(100, 50).setName("box").setScale(2).setAngle(90);
        s.add.layer().setName("layer");
        s.add.text(100, 0, "Score", { fontSize: "10px" });
        s.cameras.main.startFollow(s.goal = { x: 100, y: 50 }, false, 0.1, 0.1);
        for (const [emitter, event] of [[game.events, "prerender"], [s.events, "prerender"], [s.cameras.main, "followupdate"]])
          emitter.on(event, () => log.push(event));
      });
      run("Other", () => {})`);
      const state = () =>
        page.evaluate(
          `((s) => [s.cameras.main.scrollX, [...s.cameras.main.matrix.matrix], s.children.list.map(({ name }) => name), log.length])(game.scene.keys.Level)`,
        );
      const capture = await game.call("capture_game_view");
      expect(capture.repainted).toBeFalsy();
      const drawn = decode(capture);
      await run("game.scene.keys.Level.goal.x = 500");
      const before = await state();
      await game.call("set_value", { target: "/Level/under", member: "depth", value: 1 });
      expect([drawn.at(30, 30), (await picture()).at(30, 30), await state()]).toEqual([
        RED,
        GREEN,
        before,
      ]);
      await game.call("undo");
      expect((await picture()).data.equals(drawn.data)).toBe(true);
      await run("game.scene.keys.Level.cameras.main.stopFollow()");

      for (const [command, parameters] of [
        ["set_value", { target: "/Level", member: "cameras.main.zoom", value: 2 }],
        ["set_value", { target: { text: "Score" }, member: "style.fontSize", value: "20px" }],
        ["set_value", { target: "/Level/over", member: "scale", value: 2 }],
        ["delete_gameobject", { target: "/Level/over" }],
        ["set_parent", { target: "/Level/under", parent: "/Level/layer" }],
        [
          "set_parent",
          { target: "/Level/over", parent: "/Level/box", world_position_stays: false },
        ],
      ]) {
        await game.call(command, parameters);
        expect((await picture()).data.equals(drawn.data), JSON.stringify(parameters)).toBe(false);
        await game.call("undo");
        await step();
        expect((await picture()).data.equals(drawn.data), JSON.stringify(parameters)).toBe(true);
      }
      await game.call("set_parent", { target: "/Level/over", parent: "/Level/box" });
      expect((await picture()).data.equals(drawn.data)).toBe(true);
      await game.call("undo");
    });

    await test.step("what is deleted neither collides nor takes presses, and bad edits are refused", async () => {
      const switches = () =>
        page.evaluate(
          "(({ input, body }) => [input.enabled, body.enable])(game.scene.keys.Level.under)",
        );
      await game.call("delete_gameobject", { target: "/Level/under" });
      expect(await switches()).toEqual([false, false]);
      await game.call("undo");
      expect(await switches()).toEqual([true, true]);
      await run(`game.scene.add("Heavy", { physics: { matter: {} }, create() {
        this.matter.add.image(150, 50, "art").setStatic(true).setName("wall");
      } }, true)`);
      await step();
      const bodies = () =>
        page.evaluate("game.scene.keys.Heavy.matter.world.getAllBodies().length");
      await game.call("delete_gameobject", { target: "/Heavy/wall" });
      expect(await bodies()).toBe(0);
      await game.call("undo");
      expect(await bodies()).toBe(1);
      await run(`game.scene.remove("Heavy")`);

      await run(`sameframe.registerType("Slab", class extends Phaser.GameObjects.Rectangle {
        constructor(scene, x, y) { super(scene, x, y, 20, 20, 0x0000ff); }
      })`);
      expect(await game.call("create_gameobject", { label: "new" })).toMatchObject({
        hierarchyPath: "/Other/new",
      });
      await game.call("create_gameobject", { type: "Slab", parent: "/Other/new" });
      expect((await picture()).at(5, 5)).toEqual(BLUE);
      for (const _ of [1, 2]) await game.call("undo");
      expect((await picture()).at(5, 5)).toEqual(BLACK);

      for (const parameters of [
        { target: "/Level/over", parent: "/Other" },
        { target: "/Level/layer", parent: "/Level/box" },
        { target: "/Other", parent: "/Level" },
      ])
        expect(await game.exec("set_parent", parameters)).toMatchObject({
          errorCode: "invalid_target",
        });
      for (const [target, member, value] of [
        ["/Level/over", "x", null],
        ["/Level/over", "blendMode", 99],
        ["/Level/over", "scene", null],
        ["/Level/under", "input.hitArea", null],
        ["/Level/box", "list", []],
        ["/Level", "physics.world.timeScale", 0],
        ["/Level", "cameras.main", null],
        [{ text: "Score" }, "frame.cutWidth", 0],
        [{ text: "Score" }, "padding", null],
        [undefined, "phaser.scene.scenes", []],
      ]) {
        const { errorCode } = await game.exec("set_value", { target, member, value });
        expect(errorCode, member).toMatch(/^(type_mismatch|not_writable)$/);
      }
      const { members } = await game.call("list_members", { target: "/Level/over" });
      expect(members.map(({ name }) => name)).toEqual(
        expect.arrayContaining(["name", "x", "alpha", "depth"]),
      );
    });

    await test.step("a game that draws by itself keeps its last picture", async () => {
      const draw = `() => log.push("drawn")`;
      const own =
        type === "WEBGL" ? `add.extern().render = ${draw}` : `events.on("render", ${draw})`;
      const subclass = `class extends Phaser.GameObjects.Image { renderWebGL() { log.push("drawn") } renderCanvas() { log.push("drawn") } }`;
      const ways = [own, `add.existing(new (${subclass})(s, 0, 0, "art"))`];
      if (release === "phaser") {
        const node = `class extends Phaser.Renderer.WebGL.RenderNodes.SubmitterQuad { run() { log.push("drawn") } }`;
        ways.push(
          `add.image(0, 0, "art").addRenderStep(${draw}, 0)`,
          `add.image(0, 0, "art").setRenderNodeRole("Submitter", new (${node})(s.renderer.renderNodes))`,
        );
      }
      for (const way of ways) {
        await start(`run("Level", (s) => { rect(s, 20, 20, 20).setName("over"); s.${way}; })`);
        expect(await pressed(), way).toContain("drawn");
        await game.call("set_value", { target: "/Level/over", member: "visible", value: false });
        const { errorCode } = await game.exec("capture_game_view");
        expect([errorCode, await pressed()], way).toEqual(["unsupported", []]);
      }
      await step();
      expect((await picture()).at(30, 30)).not.toEqual(RED);
      await game.call("eval", { code: "phaser.loop.frame" });
      expect((await game.exec("capture_game_view")).warnings).toEqual([
        expect.stringContaining("before the last command"),
      ]);
    });

    await test.step("a game that is made again is found again", async () => {
      await run("game.destroy(true)");
      await step();
      await run(
        `new Phaser.Game({ type: Phaser.CANVAS, width: 50, height: 20, audio: { noAudio: true }, scene: { create() { this.add.text(0, 0, "Again"); } } })`,
      );
      await game.getByText("Again").waitFor();
    });
    expect((await game.call("console", { level: "error" })).entries).toEqual([]);
  });
}

test("a Phaser that is too new, or never renders, does not hold up the page", async ({
  page,
  site,
}) => {
  const game = await attach(page, STEPPED);
  const load = (code) =>
    game.goto(
      site.page(`${phaserScript(site, "phaser")}<script>
    const start = () => new Phaser.Game({ type: Phaser.WEBGL, width: 20, height: 20, backgroundColor: "#f00", audio: { noAudio: true } });
    ${code}
  </script>`),
    );
  await load(`Phaser.VERSION = "5.0.0"; start();`);
  await expect(game.getByText("Play").count()).rejects.toMatchObject({
    errorCode: "unsupported",
    message: expect.stringMatching(/Phaser adapter.*5\.0\.0/),
  });
  expect(decode(await game.call("capture_game_view")).at(1, 1)).toEqual(RED);
  await load("start().pause()");
  expect(await game.status()).toMatchObject({ status: "ready", frame: 1 });
});

test("a Phaser game that starts after Pixi has rendered is found @slow", async ({
  open,
  page,
  site,
}) => {
  const game = await open(pixiGame(`box("Logo")`, { html: phaserScript(site, "phaser") }), STEPPED);
  await page.evaluate(
    `new Phaser.Game({ type: Phaser.CANVAS, width: 50, height: 20, audio: { noAudio: true }, scene: { key: "Late", create() {} } }), 0`,
  );
  await game.call("editor_step", { frames: 5 });
  expect([await game.getByLabel("Late").count(), await game.getByLabel("Logo").count()]).toEqual([
    1, 1,
  ]);
});
