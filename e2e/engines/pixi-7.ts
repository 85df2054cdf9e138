import { show } from "./standard-scene.ts";

export function showPixi7(PIXI) {
  const app = new PIXI.Application({ width: 200, height: 100 });
  show({
    renderer: "pixi 7",
    start(update) {
      document.body.append(app.view);
      app.ticker.add(update);
    },
    async square({ label, url, size, onPress }, parent = app.stage) {
      const sprite = new PIXI.Sprite(await PIXI.Assets.load(url));
      const events = "eventMode" in sprite ? { eventMode: "static" } : { interactive: true };
      Object.assign(sprite, { name: label, width: size, height: size }, events);
      return parent.addChild(sprite.on("pointerdown", onPress));
    },
    group: (name) => app.stage.addChild(Object.assign(new PIXI.Container(), { name })),
    text: (text) => app.stage.addChild(new PIXI.Text(text, { fontSize: 12 })),
    place: (item, x, y) => item.position.set(x, y),
    setVisible: (item, visible) => Object.assign(item, { visible }),
    remove: (item) => item.removeFromParent(),
  });
}
