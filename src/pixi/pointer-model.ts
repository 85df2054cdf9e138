import type { Container, PointData, Rectangle, Renderer, Sprite } from "pixi.js";
import type { Hit, PointerModel } from "../page/input/pointer-model.ts";
import { isInTreeOrder, isOpaque } from "./opacity.ts";
import { unwrap } from "./unwrap.ts";

type PointTest = (container: Container, point: PointData) => boolean;

/** Protected in Pixi's types, and present in every 8.x. */
interface Boundary {
  hitTestFn: PointTest;
  hitPruneFn: PointTest;
  dispatchEvent(event: unknown, type?: string): void;
}

/** Each is tried against every text, so the small ones are left out. */
const LARGEST_COVERS = 32;
const CLICKS = ["click", "rightclick", "tap", "pointertap"];
const PRESSES = [
  ...CLICKS,
  "pointerdown",
  "pointerup",
  "mousedown",
  "mouseup",
  "touchstart",
  "touchend",
];

export function pointerModel(
  stage: () => Container | undefined,
  renderer: () => Renderer | undefined,
): PointerModel {
  const boundary = (): Boundary | undefined =>
    renderer()?.events?.rootBoundary as unknown as Boundary | undefined;
  const screen = (): { width: number; height: number } =>
    renderer()?.screen ?? { width: 1, height: 1 };
  const onScreen = ({ x, y }: PointData): PointData => ({
    x: x * screen().width,
    y: y * screen().height,
  });
  return {
    hitTest: ({ x, y }) => {
      const [root, tests] = [renderer()?.lastObjectRendered ?? stage(), boundary()];
      const events = renderer()?.events;
      if (!root || !tests || !events?.domElement) return undefined;
      const point = { x, y };
      events.mapPositionToPoint(point, x, y);
      return hitWithin(root, undefined, point, tests);
    },
    listens: (node: Container) =>
      PRESSES.some((type) => node.listenerCount(type) > 0 || Reflect.get(node, `on${type}`)),
    withoutClicks: (letGo) => {
      const muted = boundary();
      if (!muted) return letGo();
      const { dispatchEvent } = muted;
      muted.dispatchEvent = (event, type): void => {
        if (!CLICKS.includes(`${type}`)) dispatchEvent.call(muted, event, type);
      };
      try {
        letGo();
      } finally {
        muted.dispatchEvent = dispatchEvent;
      }
    },
    placesOf: (node: Container) => {
      const { x, y, width, height } = extentOf(node);
      const origin = node.toGlobal({ x, y });
      const right = node.toGlobal({ x: x + width, y });
      const bottom = node.toGlobal({ x, y: y + height });
      const side = { x: right.x - origin.x, y: right.y - origin.y };
      const drop = { x: bottom.x - origin.x, y: bottom.y - origin.y };
      if (!(Math.abs(side.x * drop.y - side.y * drop.x) > 0)) return undefined;
      const size = screen();
      return (across, down) => ({
        x: (origin.x + side.x * across + drop.x * down) / size.width,
        y: (origin.y + side.y * across + drop.y * down) / size.height,
      });
    },
    masksOf,
    isMasked: (node: Container, point) =>
      masksOf(node).some((mask) => boundary()?.hitTestFn(mask, onScreen(point)) === false),
    draws: (node: Container) => Boolean(node.renderPipeId),
    paintedOver: (nodes: readonly Container[]) => {
      const order = new Map<object, number>(nodes.map((node, index) => [node, index]));
      const covers = nodes
        .filter(isOpaque)
        .map((cover) => ({ cover, index: order.get(cover) ?? 0, box: cover.getBounds() }))
        .sort((a, b) => b.box.width * b.box.height - a.box.width * a.box.height)
        .slice(0, LARGEST_COVERS);
      return (node, point) =>
        isInTreeOrder(node as Container) &&
        covers.some(
          ({ cover, index, box }) =>
            index > (order.get(node) ?? 0) &&
            box.containsPoint(onScreen(point).x, onScreen(point).y) &&
            (cover as Sprite).containsPoint(cover.toLocal(onScreen(point))),
        );
    },
    surface: () => renderer()?.events?.domElement ?? undefined,
  };
}

/** Pixi's own walk, which cannot be called: it starts and stops the game's synthetic moves. */
function hitWithin(
  node: Container,
  above: Container | undefined,
  point: PointData,
  tests: Boundary,
): Hit | undefined {
  const { visible, renderable, measurable, eventMode, interactiveChildren, children } = node;
  if (!visible || !renderable || measurable === false || eventMode === "none") return undefined;
  if (eventMode === "passive" && !interactiveChildren) return undefined;
  if (tests.hitPruneFn(node, point)) return undefined;
  const receiver = node.isInteractive() ? node : above;
  for (let index = interactiveChildren ? children.length - 1 : -1; index >= 0; index--) {
    const hit = hitWithin(children[index] as Container, receiver, point, tests);
    if (hit) return hit;
  }
  return receiver && tests.hitTestFn(node, point)
    ? { struck: unwrap(node), receiver: unwrap(receiver) }
    : undefined;
}

/** What it draws, or for an object that draws nothing, its hit area. */
function extentOf(node: Container): Pick<Rectangle, "x" | "y" | "width" | "height"> {
  const drawn = node.getLocalBounds();
  const area = node.hitArea as { getBounds?(): Rectangle } | null | undefined;
  return drawn.width > 0 && drawn.height > 0 ? drawn : (area?.getBounds?.() ?? drawn);
}

/** An inverse mask, or a group that serves as one, is left out: Pixi cannot say what it shows. */
function masksOf(node: Container): Container[] {
  const masks: Container[] = [];
  for (let owner: Container | null = node; owner; owner = owner.parent) {
    const { mask } = owner;
    const isInverse = owner._maskOptions?.inverse === true;
    if (typeof mask === "object" && mask && "containsPoint" in mask && !isInverse) masks.push(mask);
  }
  return masks;
}
