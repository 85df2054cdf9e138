/** What every adapter must do, on a minified build of each file in `fixtures`. One page each. */
import { readdirSync } from "node:fs";
import path from "node:path";
import { PNG } from "pngjs";
import { serveModule } from "../support/games.ts";
import { BLACK, decode, RED } from "../support/image.ts";
import { expect, test } from "../support/test.ts";

const FIXTURES = path.join(import.meta.dirname, "fixtures");
const redPixel = PNG.sync.write({ width: 1, height: 1, data: Buffer.from(RED) });
const briefly = { timeout_s: 0.05 };

for (const file of readdirSync(FIXTURES)) {
  const [name, pace] = file.split(".");
  test(`the adapter conforms on ${name}${pace === "slow" ? " @slow" : ""}`, async ({
    open,
    page,
    site,
  }) => {
    for (const name of ["hero", "buried", "lid", "ghost", "away"]) {
      site.route(`/art/${name}.png`, (_, response) => {
        response.writeHead(200, { "content-type": "image/png" }).end(redPixel);
      });
    }
    const script = await serveModule(site, path.join(FIXTURES, file));
    const game = await open(`<script type="module" src="${script}"></script>`, {
      clock: "stepped",
    });
    await game.call("editor_step");
    const { renderer, lacks = [] } = await page.evaluate(
      "({ renderer: fixture.renderer, lacks: fixture.lacks })",
    );
    const has = (feature) => !lacks.includes(feature);
    const target = (name) => (has("label") ? { label: name } : { texture: name });
    const find = async (wanted) =>
      (await game.call("find_gameobjects", { target: wanted })).objects;
    const stateOf = async (name, is) =>
      (await game.call("wait_for", { condition: { target: target(name), is }, timeout_s: 0 }))
        .value;
    const unsupported = { errorCode: "unsupported", details: { engine: expect.any(String) } };

    await test.step("it is found", async () => {
      expect((await game.status()).renderer).toMatch(new RegExp(`^${renderer}`));
    });

    await test.step("a point gives the objects there, and each a locator of its own", async () => {
      const [[lid], [buried]] = [await find(target("lid")), await find(target("buried"))];
      const { objects, press } = await game.call("pick_gameobjects", { x: 75, y: 25 });
      expect(objects[0].instanceId).toBe(lid.instanceId);
      if (has("picking")) expect(await find(press.target)).toEqual([lid]);
      const located = await game.call("get_locator", { target: buried.instanceId });
      expect(await find(located.target)).toEqual([buried]);
      const [ghost] = await find(target("ghost"));
      const unseen = await game.call("pick_gameobjects", { x: 120, y: 20 });
      expect(unseen.objects.map(({ instanceId }) => instanceId)).not.toContain(ghost?.instanceId);
      expect(unseen.press).toBeUndefined();
    });

    await test.step("each name of an object finds that object", async () => {
      const [hero] = await find(target("hero"));
      const { instanceId, hierarchyPath, globalId, type } = hero;
      for (const same of [instanceId, hierarchyPath, { globalId }])
        expect(await find(same)).toContainEqual(hero);
      expect(await find({ type })).toContainEqual(hero);
      if (has("texture")) expect(await find({ texture: "hero" })).toEqual([hero]);
      if (has("groups")) {
        expect(hierarchyPath).toMatch(/\/level\/hero$/);
        expect(await find({ type, within: { label: "level" } })).toEqual([hero]);
      }
      if (has("text")) await game.getByText("don't SAVE").waitFor(briefly);
      expect(await game.locator(target("nobody")).count()).toBe(0);
      const { root, total } = await game.call("get_scene_hierarchy");
      const ids = (node) => [node.instanceId, ...(node.children ?? []).flatMap(ids)];
      expect(new Set(ids(root)).size).toBe(total);
    });

    await test.step("its box is where its pixels are", async () => {
      const crop = await game.locator(target("hero")).capture();
      expect(crop).toMatchObject({ width: 20, height: 20, origin: { x: 20, y: 10 } });
      expect([decode(crop).at(0, 0), decode(crop).at(19, 19)]).toEqual([RED, RED]);
    });

    await test.step("locators give its box, its parent and the engine's own object", async () => {
      const hero = game.locator(has("label") ? { label: /^her/ } : { texture: /^her/ });
      expect(await hero.boundingBox()).toEqual({ x: 20, y: 10, width: 20, height: 20 });
      await game.waitFor({ target: hero.target, count: 1 }, briefly);
      expect(await hero.hover({ position: { x: 2, y: 3 } })).toMatchObject({ x: 22, y: 13 });
      if (has("groups"))
        expect(await hero.parent().evaluate((node) => node === items.level)).toBe(true);
    });

    await test.step("what is hidden, off the canvas or covered is told apart", async () => {
      expect(await stateOf("hero", "clickable")).toBe("clickable");
      expect(await stateOf("ghost", "visible")).toMatch(/^(hidden|missing)$/);
      expect(await stateOf("away", "visible")).toBe("off screen");
      expect(await stateOf("buried", "visible")).toBe("visible");
      await expect(game.locator(target("buried")).click(briefly)).rejects.toThrow(
        /covered by.*lid/,
      );
    });

    await test.step("a description gives points that a click hits", async () => {
      const described = await game.call("describe_scene");
      const elements = described.dom.map(({ id, ...others }) => ({ ...others, label: id }));
      const { pressable, texts } = has("canvas")
        ? described
        : {
            pressable: elements.filter((element) => element.pressable),
            texts: elements.filter(({ text }) => text),
          };
      expect(pressable).toMatchObject([
        { ...target("hero"), x: 30, y: 20 },
        { ...target("lid"), x: 75, y: 25 },
      ]);
      for (const { target, instanceId } of described.pressable)
        expect(await find(target)).toMatchObject([{ instanceId }]);
      expect(texts).toMatchObject(has("text") ? [{ text: "Don’t save" }] : []);
      const { x, y } = await game.locator(target("lid")).click();
      expect([x, y].map(Math.round)).toEqual([75, 25]);
      expect(await page.evaluate("state.pressed")).toEqual(has("picking") ? ["lid"] : []);
    });

    await test.step("a state that lasts one frame is caught, with its pixels", async () => {
      const { frame } = await game.call("editor_status");
      await page.evaluate(
        "state.plan.push(null, ...[true, false].map((on) => () => fixture.setVisible(items.ghost, on)))",
      );
      const met = await game.locator(target("ghost")).waitFor({ on_met: { capture: {} } });
      expect([met.frame, decode(met.capture).at(120, 20)]).toEqual([frame + 2, RED]);
      await game.call("editor_step");
      expect(decode(await game.call("capture_game_view")).at(120, 20)).toEqual(BLACK);
    });

    await test.step("a capability works, or is refused by the engine's name", async () => {
      const view = await game.exec("capture_scene_view");
      expect(view).toMatchObject(has("sceneView") ? { success: true } : unsupported);
      const deleted = await game.exec("delete_gameobject", { target: target("lid") });
      expect(deleted).toMatchObject(has("editing") ? { success: true } : unsupported);
      if (!has("editing")) return;
      expect(await find(target("lid"))).toEqual([]);
      await game.call("undo");
      expect(await find(target("lid"))).toHaveLength(1);
    });

    await test.step("it follows objects that move and go", async () => {
      await page.evaluate("fixture.place(items.away, 150, 50), fixture.remove(items.lid), 0");
      await game.locator(target("lid")).waitFor({ state: "hidden", ...briefly });
      const { x, y } = await game.locator(target("away")).click(briefly);
      expect([x, y].map(Math.round)).toEqual([160, 60]);
      expect(await stateOf("buried", "clickable")).toBe("clickable");
      if (!has("groups")) return;
      await page.evaluate("fixture.setVisible(items.level, false), 0");
      await game.locator(target("hero")).waitFor({ state: "hidden", ...briefly });
    });

    await test.step("an object at NaN is a fault", async () => {
      if (!/^(pixi|phaser|three)/.test(renderer)) return;
      expect((await game.call("monitor_game")).faults).toEqual([]);
      await page.evaluate("fixture.place(items.away, NaN, 50), 0");
      expect((await game.call("monitor_game")).faults).toMatchObject([{ kind: "nan" }]);
    });
    expect((await game.call("console", { level: "error" })).entries).toEqual([]);
  });
}
