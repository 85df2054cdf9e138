/** A whole adapter, for the toy engine beside it. It has the core and none of the capabilities. */
import type { EngineAdapter, View } from "../../../src/page/scene/adapter.ts";
import { Game, Shape } from "./engine.ts";

export const toyAdapter: EngineAdapter<Shape> = {
  name: "Toy",
  install(host) {
    // Find each game, and say when it has drawn. `guard` keeps a fault of ours from reaching the game.
    const views = new WeakMap<Game, View<Shape>>();
    const afterDraw = host.guard((game: Game) => {
      const view = views.get(game) ?? viewOf(game);
      views.set(game, view);
      host.addView(view);
      host.rendered(view);
    });
    const { draw } = Game.prototype;
    Game.prototype.draw = function () {
      draw.call(this);
      afterDraw(this);
    };

    // Say how to read one object.
    return {
      isNode: (value) => value instanceof Shape,
      parent: (shape) => shape.parent,
      children: (shape) => shape.children,
      types: () => ["Shape"],
      isVisible: (shape) => shape.visible,
      draws: (shape) => Boolean(shape.image ?? shape.text),
      label: (shape) => shape.name || undefined,
      text: (shape) => shape.text,
      textureNames: (shape) => (shape.image ? [shape.image.src] : []),
    };
  },
};

/** Say where a game draws, what it draws, and where each object is. */
function viewOf({ canvas, root }: Game): View<Shape> {
  return {
    describe: () => "toy 1 canvas",
    canvas: () => canvas,
    trees: () => [root],
    bounds: (shape) => {
      const boxes = boxesIn(shape);
      if (boxes.length === 0) return { x: 0, y: 0, width: 0, height: 0 };
      const [left, top, right, bottom] = boxes.reduce((a, b) => [
        Math.min(a[0], b[0]),
        Math.min(a[1], b[1]),
        Math.max(a[2], b[2]),
        Math.max(a[3], b[3]),
      ]);
      // The host takes boxes in fractions of the canvas.
      return {
        x: left / canvas.width,
        y: top / canvas.height,
        width: (right - left) / canvas.width,
        height: (bottom - top) / canvas.height,
      };
    },
  };
}

/** The left, top, right and bottom of the shape and of each visible descendant, in pixels. */
function boxesIn(shape: Shape): number[][] {
  let [x, y] = [0, 0];
  for (let at: Shape | undefined = shape; at; at = at.parent) [x, y] = [x + at.x, y + at.y];
  const own = shape.width > 0 ? [[x, y, x + shape.width, y + shape.height]] : [];
  return [...own, ...shape.children.filter(({ visible }) => visible).flatMap(boxesIn)];
}
