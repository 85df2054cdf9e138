import type { Container, DOMContainer, PointData, Renderer } from "pixi.js";
import type { Hit, PointerModel } from "../../page/scene/pointer-model.ts";
import { isCutOff, masksOf } from "./clipping.ts";
import { coverTest } from "./covers.ts";
import { extentOf } from "./extent.ts";
import { unwrap } from "./unwrap.ts";
import type { View } from "./view.ts";

type PointTest = (container: Container, point: PointData) => boolean;

/** Protected in Pixi's types, and present in every 8.x. */
interface Boundary {
  hitTestFn: PointTest;
  hitPruneFn: PointTest;
  _interactivePrune(container: Container): boolean;
  dispatchEvent(event: unknown, type?: string): void;
}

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

export function pointerModel(view: () => View | undefined): PointerModel {
  const renderer = (): Renderer | undefined => view()?.renderer;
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
      const [root, tests] = [renderer()?.lastObjectRendered ?? view()?.stage, boundary()];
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
      const { rect, matrix } = extentOf(node);
      const { x, y, width, height } = rect;
      if (!(Math.abs(width * height * (matrix.a * matrix.d - matrix.b * matrix.c)) > 0))
        return undefined;
      const size = screen();
      return (across, down) => {
        const point = matrix.apply({ x: x + width * across, y: y + height * down });
        return { x: point.x / size.width, y: point.y / size.height };
      };
    },
    masksOf,
    isCutOff: (node: Container, point) => isCutOff(node, onScreen(point)),
    draws: (node: Container) => Boolean(node.renderPipeId),
    paintedOver: (nodes: readonly Container[]) => {
      const isCovered = coverTest(view() as View, nodes);
      return (node, point) => isCovered(node as Container, onScreen(point));
    },
    elementOf: (node: Container) =>
      node.renderPipeId === "dom" ? (node as DOMContainer).element : undefined,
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
  const { children } = node;
  const receiver = node.isInteractive() ? node : above;
  if (!receiver && children.length === 0) return undefined;
  if (tests._interactivePrune(node) || tests.hitPruneFn(node, point)) return undefined;
  for (let index = node.interactiveChildren ? children.length - 1 : -1; index >= 0; index--) {
    const hit = hitWithin(children[index] as Container, receiver, point, tests);
    if (hit) return hit;
  }
  return receiver && tests.hitTestFn(node, point)
    ? { struck: unwrap(node), receiver: unwrap(receiver) }
    : undefined;
}
