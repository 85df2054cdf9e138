import type { BoundingBox, Engine, Entity, GraphicsComponent, Scene } from "excalibur";
import type { EngineHost, NodeReader, View } from "sameframe";

type Item = Scene | (Entity & { graphics?: GraphicsComponent; z?: number });
type Picture = { text?: string; image?: { path: string }; currentFrame?: { graphic?: Picture } };

/** It uses nothing from outside itself, so its source can go into an init script or the console. */
export function installExcalibur(host: EngineHost<Item>): NodeReader<Item> {
  // 1. Say how to read one object. The root is the scene, and all others are entities.
  const isScene = (item: object): item is Scene => "world" in item && "camera" in item;
  const graphicsOf = (item: Item) => (isScene(item) ? undefined : item.graphics);
  const pictureOf = (item: Item) => {
    const picture = graphicsOf(item)?.current as Picture | undefined;
    return picture?.currentFrame?.graphic ?? picture;
  };
  const reader: NodeReader<Item> = {
    isNode: (value) => isScene(value) || "componentValues" in value,
    parent: (item) => (isScene(item) || !item.isActive ? null : (item.parent ?? item.scene)),
    children: (item) =>
      (isScene(item) ? item.entities.filter(({ parent }) => !parent) : item.children).filter(
        ({ isActive }) => isActive,
      ),
    types: (item) => (isScene(item) ? ["Scene"] : "actions" in item ? ["Actor"] : ["Entity"]),
    // Excalibur still draws the children of a hidden entity, which is then like a group.
    isVisible: (item) => graphicsOf(item)?.isVisible !== false || reader.children(item).length > 0,
    draws: (item) => Boolean(graphicsOf(item)?.isVisible && pictureOf(item)),
    label: (item) => (isScene(item) || /^Entity#\d+$/.test(item.name) ? undefined : item.name),
    text: (item) => (reader.draws(item) ? pictureOf(item)?.text : undefined),
    textureNames: (item) => [pictureOf(item)?.image?.path ?? []].flat(),
    opacity: (item) => {
      const parent = reader.parent(item);
      return (graphicsOf(item)?.opacity ?? 1) * ((parent && reader.opacity?.(parent)) ?? 1);
    },
  };

  // 2. Say where a game draws, what it draws, and where each object is.
  const boxesIn = (item: Item): BoundingBox[] => [
    ...(reader.draws(item) ? [graphicsOf(item)?.bounds ?? []].flat() : []),
    ...reader.children(item).flatMap(boxesIn),
  ];
  const viewOf = (game: Engine): View<Item> => ({
    describe: () => "excalibur",
    canvas: () => game.canvas,
    trees: () => (game.currentScene ? [game.currentScene] : []),
    bounds: (item) => {
      const boxes = boxesIn(item).map((box) => box.transform(game.currentScene.camera.transform));
      if (boxes.length === 0) return { x: 0, y: 0, width: 0, height: 0 };
      const box = boxes.reduce((all, next) => all.combine(next));
      const { width, height } = game.screen.resolution;
      const [x, y] = [box.left / width, box.top / height];
      return { x, y, width: box.width / width, height: box.height / height };
    },
    drawOrder: (item) => (isScene(item) ? 0 : (item.z ?? 0)),
    roots: () => ({ excalibur: game }),
  });

  // 3. Find the game, now or when it starts. Excalibur leaves it in a global for its own tools.
  const GLOBAL = "___EXCALIBUR_DEVTOOL";
  let latest: Engine | undefined;
  const adopt = host.guard((game: Engine) => {
    const view = viewOf(game);
    host.addView(view);
    game.on("postframe", () => host.rendered(view));
  });
  const set = (game: Engine | undefined) => {
    latest = game;
    if (game) adopt(game);
  };
  set(Reflect.get(window, GLOBAL));
  Object.defineProperty(window, GLOBAL, { configurable: true, get: () => latest, set });

  return reader;
}
