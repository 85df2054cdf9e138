import { show } from "./standard-scene.ts";

export function showPhaser(Phaser, renderer: string) {
  let scene = null;
  const add = (item, name, parent?) => {
    parent?.add(item);
    return item.setName(name);
  };
  const loads = {};
  async function load(url) {
    const image = Object.assign(new Image(), { src: url });
    await image.decode();
    scene.textures.addImage(url, image);
  }
  show({
    renderer,
    lacks: ["sceneView"],
    start: (update) =>
      new Promise<void>((resolve) => {
        function create() {
          scene = this;
          resolve();
        }
        const type = renderer.endsWith("canvas") ? Phaser.CANVAS : Phaser.WEBGL;
        const audio = { noAudio: true };
        new Phaser.Game({ type, width: 200, height: 100, audio, scene: { create, update } });
      }),
    async square({ label, url, size, onPress }, parent) {
      loads[url] ??= load(url);
      await loads[url];
      const square = scene.add.image(0, 0, url).setOrigin(0).setDisplaySize(size, size);
      return add(square.setInteractive().on("pointerdown", onPress), label, parent);
    },
    group: (label) => add(scene.add.container(), label),
    text: (text) => scene.add.text(0, 0, text, { fontSize: 12 }),
    place: (item, x, y) => item.setPosition(x, y),
    setVisible: (item, visible) => item.setVisible(visible),
    remove: (item) => item.destroy(),
  });
}
