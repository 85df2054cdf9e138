import type { Container, DOMContainer, PointData } from "pixi.js";
import type { Hit, Picking } from "../../page/scene/capabilities.ts";
import type { Rect, Size } from "../../protocol/image.ts";
import { BoxGrid } from "../../util/box-grid.ts";
import { inFractions, rectOfShape, transformed } from "./extent.ts";
import { takesEvents } from "./nodes.ts";
import type { Screen } from "./passes.ts";
import type { Release } from "./release.ts";
import { unwrap } from "./unwrap.ts";

type PointTest = (container: Container, point: PointData) => boolean;

/** Protected in Pixi's types, and present in every 7.x and 8.x. */
interface Boundary {
  hitTestFn: PointTest;
  hitPruneFn: PointTest;
  /** From 7.2 on. */
  _interactivePrune?(container: Container): boolean;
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

/** Each hit test walks the tree. After this many, it is cheaper to file the boxes in a grid. */
const WALKS_BEFORE_GRID = 60;
const EVERYWHERE: Rect = { x: -1e9, y: -1e9, width: 2e9, height: 2e9 };

export function picking(screen: Screen, release: Release): Picking<Container> {
  const { renderer } = screen;
  const boundary = (): Boundary | undefined =>
    renderer.events?.rootBoundary as unknown as Boundary | undefined;
  return {
    hitTester: () => {
      const [root, tests] = [renderer.lastObjectRendered ?? screen.stage, boundary()];
      if (!root || !tests || !renderer.events.domElement) return () => undefined;
      let walks = 0;
      let fromGrid: ((point: PointData) => Hit<Container> | undefined) | undefined;
      return ({ x, y }) => {
        const point = { x, y };
        renderer.events.mapPositionToPoint(point, x, y);
        if (++walks <= WALKS_BEFORE_GRID) return hitWithin(root, undefined, point, tests);
        fromGrid ??= gridTester(release, root, tests, renderer.screen);
        return fromGrid(point);
      };
    },
    advice: "See its eventMode and hitArea, and its ancestors' interactiveChildren.",
    listens: (node) =>
      PRESSES.some((type) => node.listenerCount(type) > 0 || Reflect.get(node, `on${type}`)),
    surface: () => renderer.events?.domElement ?? undefined,
    elementOf: (node) => (node.renderPipeId === "dom" ? (node as DOMContainer).element : undefined),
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
  };
}

function isSkipped(node: Container, tests: Boundary): boolean {
  return tests._interactivePrune?.(node) ?? !node.visible;
}

/** Pixi's own walk, which cannot be called: it starts and stops the game's synthetic moves. */
function hitWithin(
  node: Container,
  above: Container | undefined,
  point: PointData,
  tests: Boundary,
): Hit<Container> | undefined {
  const { children = [] } = node;
  const receiver = takesEvents(node) ? node : above;
  if (!receiver && children.length === 0) return undefined;
  if (isSkipped(node, tests) || tests.hitPruneFn(node, point)) return undefined;
  for (let index = node.interactiveChildren ? children.length - 1 : -1; index >= 0; index--) {
    const hit = hitWithin(children[index] as Container, receiver, point, tests);
    if (hit) return hit;
  }
  return receiver && tests.hitTestFn(node, point)
    ? { struck: unwrap(node), receiver: unwrap(receiver) }
    : undefined;
}

/** Gives the same answers as the walk, but tests only the nodes whose boxes hold the point. */
function gridTester(
  release: Release,
  root: Container,
  tests: Boundary,
  screen: Size,
): (point: PointData) => Hit<Container> | undefined {
  const grid = new BoxGrid<Hit<Container>>();
  const file = (node: Container, above: Container | undefined): void => {
    if (isSkipped(node, tests)) return;
    const receiver = takesEvents(node) ? node : above;
    if (node.interactiveChildren)
      for (const child of node.children?.toReversed() ?? []) file(child, receiver);
    const box = receiver && hitBox(release, node);
    if (box)
      grid.add({ struck: unwrap(node), receiver: unwrap(receiver) }, inFractions(box, screen));
  };
  file(root, undefined);
  const isPruned = (node: Container | null, point: PointData): boolean =>
    node !== null &&
    (tests.hitPruneFn(node, point) || (node !== root && isPruned(node.parent, point)));
  return (point) => {
    for (const hit of grid.at({ x: point.x / screen.width, y: point.y / screen.height }))
      if (tests.hitTestFn(hit.struck, point) && !isPruned(hit.struck, point)) return hit;
    return undefined;
  };
}

/** A box on the screen outside which the node is never struck. Undefined if it never is at all. */
function hitBox(release: Release, node: Container): Rect | undefined {
  if (!node.hitArea && !("containsPoint" in node)) return undefined;
  const local = node.hitArea ? rectOfShape(node.hitArea) : release.hitRectOf(node);
  if (!local) return EVERYWHERE;
  const { x, y, width, height } = transformed(local, node.worldTransform);
  // A pixel to spare, for rounding on the very edge.
  return { x: x - 1, y: y - 1, width: width + 2, height: height + 2 };
}
