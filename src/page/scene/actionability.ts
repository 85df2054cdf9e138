import type { Rect } from "../../protocol/image.ts";
import type { Point } from "../../protocol/input/actions.ts";
import type { SceneNode } from "./adapter.ts";
import { outlineOf } from "./box.ts";
import type { PlaceMap } from "./capabilities.ts";
import { Geometry } from "./geometry.ts";
import type { SceneGraph } from "./graph.ts";
import { isUnseen, type Reason, whyMissed } from "./reach.ts";
import type { Scene } from "./scene.ts";
import { gameArea } from "./stage-dom.ts";

export type CheckName = "visible" | "on_screen" | "hittable";

/** Points and bounds are in CSS pixels from the top left of the game's canvas. */
export type Actionability =
  | { ok: true; point: Point; centre: Point; bounds: Rect }
  | { ok: false; check: CheckName; reason: Reason };

export interface CheckOptions {
  minAlpha?: number;
  /** The one point to try, in pixels from the top left of the object's box. */
  position?: Point;
}

export type ActionabilityCheck = (
  scene: Scene,
  object: object,
  options?: CheckOptions,
) => Actionability;

/** Above the first frames of a fade, in which a player sees nothing. */
const DEFAULT_MIN_ALPHA = 0.1;
const UNSEEN_BY_CAMERA = "It is out of the camera's view or layers, or faces away from it.";

/** A position of 0 is moved in by this many pixels, or rounding could put it outside the object. */
const EDGE_PIXELS = 0.02;

/** The places in an object's rectangle that are tried, from its centre outwards. */
const PLACES = [0.5, 0.3, 0.7, 0.1, 0.9]
  .flatMap((down, _, all) => all.map((across) => ({ across, down })))
  .sort(
    (a, b) => Math.hypot(a.across - 0.5, a.down - 0.5) - Math.hypot(b.across - 0.5, b.down - 0.5),
  );

/** Whether some of it is drawn on the canvas. Objects in front of it do not count. */
export function checkVisible(
  scene: Scene,
  object: object,
  { minAlpha, position }: CheckOptions = {},
): Actionability {
  const reason = whyHidden(scene, object) ?? whyFaint(scene.graph, object, minAlpha);
  return reason ? failed("visible", reason) : choosePoint(scene, object, false, position);
}

/** Whether a press would reach it, and where: at its centre, or as near to that as works. */
export function checkClickable(
  scene: Scene,
  object: object,
  { minAlpha, position }: CheckOptions = {},
): Actionability {
  const { graph } = scene;
  const mayBeUnseen = (): boolean => minAlpha === undefined && isShownHitArea(graph, object);
  const reason =
    whyHidden(scene, object) ?? (mayBeUnseen() ? undefined : whyFaint(graph, object, minAlpha));
  if (reason) return failed("visible", reason);
  return graph.snapshot.during(() => choosePoint(scene, object, true, position));
}

/** Whether it has a place on the canvas, however faint or covered it is. */
export function checkPlaced(
  scene: Scene,
  object: object,
  { position }: CheckOptions = {},
): Actionability {
  const reason = whyHidden(scene, object);
  return reason ? failed("visible", reason) : choosePoint(scene, object, false, position);
}

function failed(check: CheckName, reason: Reason): Actionability {
  return { ok: false, check, reason };
}

function whyHidden(scene: Scene, object: object): Reason | undefined {
  if (!scene.graph.isNode(object)) return () => "It is not a display object.";
  if (scene.isDestroyed(object) || !scene.isOnStage(object)) return () => "It is not on the stage.";
  const hidden = scene.graph.hiddenBy(object);
  if (!hidden) return undefined;
  return () =>
    hidden === object ? "It is hidden." : `Its ancestor ${scene.describe(hidden)} is hidden.`;
}

function whyFaint(
  graph: SceneGraph,
  top: SceneNode,
  minAlpha = DEFAULT_MIN_ALPHA,
): Reason | undefined {
  let strongest: number | undefined;
  const nodes = [top];
  for (let node = nodes.pop(); node; node = nodes.pop()) {
    if (!graph.isVisible(node)) continue;
    if (graph.draws(node)) {
      const alpha = graph.worldAlpha(node);
      if (alpha >= minAlpha) return undefined;
      strongest = Math.max(strongest ?? 0, alpha);
    }
    for (const child of graph.children(node)) nodes.push(child);
  }
  const alpha = strongest;
  if (alpha === undefined) return () => "It draws nothing.";
  return () => `Its alpha is ${Math.floor(alpha * 1000) / 1000}, below ${minAlpha}.`;
}

/** A hit area is never seen itself, so it counts as shown when its parent's alpha would show it. */
function isShownHitArea(graph: SceneGraph, node: SceneNode): boolean {
  if (!graph.isInteractive(node) || graph.childAt(node, 0)) return false;
  return isUnseen(graph, node) && graph.worldAlpha(graph.parent(node) ?? node) >= DEFAULT_MIN_ALPHA;
}

function choosePoint(
  scene: Scene,
  node: SceneNode,
  mustHit: boolean,
  position?: Point,
): Actionability {
  const geometry = Geometry.of(scene.graph, node);
  const { area } = geometry;
  const placeAt = geometry.placesOf(node);
  const isByRays = geometry.view.clipping?.pointsOn !== undefined;
  if (!placeAt)
    return failed("visible", () => (isByRays ? UNSEEN_BY_CAMERA : "It has no size on the canvas."));
  if (!area) return failed("on_screen", () => "The canvas is not shown on the page.");
  const origin = scene.graph.snapshot.once("origin", undefined, () => gameArea(scene));
  const inPixels = ({ x, y }: Point): Point => ({
    x: area.x - origin.x + x * area.width,
    y: area.y - origin.y + y * area.height,
  });
  const box = geometry.box(node);
  const size = { width: box.width * area.width, height: box.height * area.height };
  const centre = inPixels(placeAt(0.5, 0.5));
  let firstMiss: Reason | undefined;
  let isCutOff = false;
  const chosen = position && pointAt(outlineOf(geometry, node) ?? box, area, position);
  const points = chosen
    ? [chosen].filter(isOnCanvas)
    : geometry.pointsOn(node, pointsToTry(geometry, node, placeAt));
  for (const point of points) {
    if (geometry.isCutOff(node, point)) {
      isCutOff = true;
      continue;
    }
    const miss = mustHit ? whyMissed(scene, geometry, node, point) : undefined;
    if (!miss)
      return { ok: true, point: inPixels(point), centre, bounds: { ...inPixels(box), ...size } };
    firstMiss ??= miss;
  }
  if (firstMiss) return failed("hittable", firstMiss);
  if (isCutOff)
    return failed("on_screen", () => "A mask cuts it off, or it is culled or in a hidden layer.");
  if (isByRays && !chosen && !pointsToTry(geometry, node, placeAt).next().done)
    return failed("on_screen", () => UNSEEN_BY_CAMERA);
  const at = chosen ? inPixels(chosen) : centre;
  const [x, y, width, height] = [at.x, at.y, area.width, area.height].map(Math.round);
  const subject = chosen ? "That position" : "It";
  return failed(
    "on_screen",
    () => `${subject} is at (${x}, ${y}), off the ${width}x${height} canvas.`,
  );
}

function pointAt(box: Rect, area: Rect, { x, y }: Point): Point {
  return {
    x: box.x + (x || EDGE_PIXELS) / area.width,
    y: box.y + (y || EDGE_PIXELS) / area.height,
  };
}

function isOnCanvas({ x, y }: Point): boolean {
  return x >= 0 && y >= 0 && x < 1 && y < 1;
}

/** The last ones serve an object that is far larger than the canvas, or than its mask. */
function* pointsToTry(geometry: Geometry, node: SceneNode, placeAt: PlaceMap): Generator<Point> {
  for (const { across, down } of PLACES) {
    const point = placeAt(across, down);
    if (isOnCanvas(point)) yield point;
  }
  const box = geometry.box(node);
  const [left, right] = [Math.max(0, box.x), Math.min(1, box.x + box.width)];
  const [top, bottom] = [Math.max(0, box.y), Math.min(1, box.y + box.height)];
  const middle = { x: (left + right) / 2, y: (top + bottom) / 2 };
  const openings = geometry
    .masksOf(node)
    .flatMap((mask) => geometry.placesOf(mask)?.(0.5, 0.5) ?? []);
  yield* [middle, ...openings].filter(({ x, y }) => x > left && x < right && y > top && y < bottom);
}
