import { show } from "./standard-scene.ts";

export function showPixi(PIXI) {
  const app = new PIXI.Application();
  show({
    renderer: "pixi 8",
    async start(update) {
      await app.init({ width: 200, height: 100, preference: "webgl" });
      document.body.append(app.canvas);
      app.ticker.add(update);
    },
    async square({ label, url, size, onPress }, parent = app.stage) {
      const texture = await PIXI.Assets.load(url);
      const sprite = new PIXI.Sprite({ label, texture, width: size, height: size });
      sprite.eventMode = "static";
      return parent.addChild(sprite.on("pointerdown", onPress));
    },
    group: (label) => app.stage.addChild(new PIXI.Container({ label })),
    text: (text) => app.stage.addChild(new PIXI.Text({ text, style: { fontSize: 12 } })),
    place: (item, x, y) => item.position.set(x, y),
    setVisible: (item, visible) => Object.assign(item, { visible }),
    remove: (item) => item.removeFromParent(),
  });
}
