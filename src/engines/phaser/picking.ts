/**
 * Phaser offers a press to its scenes from the front, and the first with an object there keeps it.
 * In a scene it tries the cameras from the front. Of that camera's hits, the last one drawn is on top.
 */
import type { Hit, Picking } from "../../page/scene/capabilities.ts";
import type { Point } from "../../protocol/input/actions.ts";
import { is, isGameObject } from "./kinds.ts";
import type {
  Camera,
  Emitter,
  Game,
  GameObject,
  InputManager,
  PhaserNode,
  Scene,
} from "./types.ts";

const PRESSES = ["pointerdown", "pointerup"];

export function picking(game: Game): Picking<PhaserNode> {
  return {
    hitTester: () => hitTester(game),
    advice: "See its setInteractive and hit area, and whether its scene is paused.",
    listens: (node) => isGameObject(node) && listensForPresses(node),
    surface: () => {
      const target = game.input.mouse?.target;
      return target instanceof Element ? target : undefined;
    },
    elementOf,
    // With no object to strike, scenes still hear of the release, and drags still end.
    withoutClicks: (release) => {
      const inputs = game.scene.scenes.flatMap(({ sys }) => sys.input ?? []);
      const lists = inputs.map((input) => [input, input._list] as const);
      for (const input of inputs) input._list = [];
      try {
        release();
      } finally {
        for (const [input, list] of lists) input._list = list;
      }
    },
  };
}

export function elementOf(node: PhaserNode): Element | undefined {
  return (is(node, "DOMElement") && Reflect.get(node, "node")) || undefined;
}

/** Many games start on a press anywhere, or work out by themselves what was pressed. */
export function hearsAnyPress(game: Game): boolean {
  return scenesTakingInput(game).some(({ sys }) => sys.input && listensForPresses(sys.input));
}

function listensForPresses(emitter: Emitter): boolean {
  return PRESSES.some((event) => emitter.listenerCount(event) > 0);
}

function scenesTakingInput(game: Game): Scene[] {
  return game.input.enabled ? game.scene.scenes.filter(({ sys }) => sys.input?.isActive()) : [];
}

function hitTester(game: Game): (client: Point) => Hit<PhaserNode> | undefined {
  const scenes = scenesTakingInput(game).reverse();
  const miss = hearsAnyPress(game) ? { struck: game, receiver: game, anywhere: true } : undefined;
  // Phaser's own test, except that it does not note on each object where the pointer is.
  const manager: InputManager = Object.assign(Object.create(game.input), {
    pointWithinHitArea: (object: GameObject, x: number, y: number) =>
      object.input?.hitAreaCallback(
        object.input.hitArea,
        x + (object.displayOriginX as number),
        y + (object.displayOriginY as number),
        object,
      ),
  });
  const orders = new Map<Camera, Map<GameObject, number>>();
  const orderOf = (camera: Camera, object: GameObject): number => {
    if (!orders.has(camera))
      orders.set(
        camera,
        new Map(camera.renderList.map((each, index) => [each, index] as const).reverse()),
      );
    return orders.get(camera)?.get(object) ?? 0;
  };

  return ({ x, y }) => {
    const pointer = {
      x: game.scale.transformX(x + scrollX),
      y: game.scale.transformY(y + scrollY),
    };
    for (const { sys } of scenes) {
      for (const camera of sys.cameras.getCamerasBelowPointer(pointer)) {
        const hits = manager.hitTest(pointer, sys.input?._list ?? [], camera, []);
        const [top] = hits.sort((a, b) => orderOf(camera, b) - orderOf(camera, a));
        if (top) return { struck: top, receiver: top };
      }
    }
    return miss;
  };
}
