import type { Rect } from "../../protocol/image.ts";
import type { Point } from "../../protocol/input/actions.ts";
import { contentRect } from "../platform/canvases.ts";
import type { Runtime } from "../runtime.ts";
import { type Excuse, isUnseen, whyMissed } from "./reach.ts";
import { describeObject } from "./targets.ts";

export type Check = "visible" | "on_screen" | "hittable";

/** Points and bounds are in CSS pixels from the canvas's top left. `reason` is a sentence. */
export type Verdict =
  | { ok: true; point: Point; centre: Point; bounds: Rect }
  | { ok: false; check: Check; reason: string };

/** Above the first frames of a fade, in which a player sees nothing. */
const DEFAULT_MIN_ALPHA = 0.1;

/** The places in an object's rectangle that are tried, from its centre outwards. */
const PLACES = [0.5, 0.3, 0.7, 0.1, 0.9]
  .flatMap((down, _, all) => all.map((across) => ({ across, down })))
  .sort(
    (a, b) => Math.hypot(a.across - 0.5, a.down - 0.5) - Math.hypot(b.across - 0.5, b.down - 0.5),
  );

/** Whether some of it is drawn on the canvas. Objects in front of it do not count. */
export function judgeVisible(
  runtime: Runtime,
  object: object,
  minAlpha = DEFAULT_MIN_ALPHA,
): Verdict {
  const excuse = whyHidden(runtime, object) ?? whyFaint(runtime, object, minAlpha);
  return excuse ? refusal("visible", excuse) : choosePoint(runtime, object);
}

/** Whether a press would reach it, and where: at its centre, or as near to that as works. */
export function judgeClickable(runtime: Runtime, object: object, minAlpha?: number): Verdict {
  const excuse =
    whyHidden(runtime, object) ??
    (minAlpha === undefined && isShownHitArea(runtime, object)
      ? undefined
      : whyFaint(runtime, object, minAlpha ?? DEFAULT_MIN_ALPHA));
  if (excuse) return refusal("visible", excuse);
  return choosePoint(runtime, object, (place, canvas) => whyMissed(runtime, object, place, canvas));
}

/** Whether it has a place on the canvas, however faint or covered it is. */
export function judgePlaced(runtime: Runtime, object: object): Verdict {
  const excuse = whyHidden(runtime, object);
  return excuse ? refusal("visible", excuse) : choosePoint(runtime, object);
}

/** The reason is worded only if it is read, since most verdicts are followed by another. */
function refusal(check: Check, excuse: Excuse): Verdict {
  return {
    ok: false,
    check,
    get reason(): string {
      return excuse();
    },
  };
}

function whyHidden({ scene }: Runtime, object: object): Excuse | undefined {
  const { graph } = scene;
  if (!graph.isNode(object)) return () => "It is not a display object.";
  if (scene.isDestroyed(object) || !scene.isOnStage(object)) return () => "It is not on the stage.";
  for (let node: object | undefined = object; node; node = graph.parent(node)) {
    const hidden = node;
    if (graph.isVisible(hidden)) continue;
    if (hidden === object) return () => "It is hidden.";
    return () => `Its ancestor ${describeObject(scene, hidden)} is hidden.`;
  }
  return undefined;
}

function whyFaint(
  { scene, engine }: Runtime,
  object: object,
  minAlpha: number,
): Excuse | undefined {
  let strongest: number | undefined;
  const nodes = [object];
  for (let node = nodes.pop(); node; node = nodes.pop()) {
    if (!scene.graph.isVisible(node)) continue;
    if (engine.pointer.draws(node)) {
      const alpha = scene.graph.worldAlpha(node);
      if (alpha >= minAlpha) return undefined;
      strongest = Math.max(strongest ?? 0, alpha);
    }
    for (const child of scene.graph.children(node)) nodes.push(child);
  }
  const alpha = strongest;
  if (alpha === undefined) return () => "It draws nothing.";
  return () => `Its alpha is ${Math.floor(alpha * 1000) / 1000}, below ${minAlpha}.`;
}

/** A hit area is never seen itself, so it counts as shown when its parent's alpha would show it. */
function isShownHitArea(runtime: Runtime, object: object): boolean {
  const { graph } = runtime.scene;
  if (!graph.isInteractive(object) || graph.childAt(object, 0)) return false;
  return (
    isUnseen(runtime, object) &&
    graph.worldAlpha(graph.parent(object) ?? object) >= DEFAULT_MIN_ALPHA
  );
}

function choosePoint(
  runtime: Runtime,
  object: object,
  whyNot?: (place: Point, canvas: Rect) => Excuse | undefined,
): Verdict {
  const { engine, scene } = runtime;
  const placeAt = engine.pointer.placesOf(object);
  if (!placeAt) return refusal("visible", () => "It has no size.");
  const element = engine.canvas();
  const canvas = element && contentRect(element);
  if (!canvas || !(canvas.width > 0 && canvas.height > 0)) {
    return refusal("on_screen", () => "The canvas is not shown on the page.");
  }
  const inPixels = ({ x, y }: Point): Point => ({ x: x * canvas.width, y: y * canvas.height });
  const box = scene.graph.bounds(object);
  const size = inPixels({ x: box.width, y: box.height });
  const bounds = { ...inPixels(box), width: size.x, height: size.y };
  const centre = inPixels(placeAt(0.5, 0.5));
  let miss: Excuse | undefined;
  let isCutOff = false;
  for (const place of placesOn(runtime, object, placeAt, box)) {
    if (engine.pointer.isCutOff(object, place)) {
      isCutOff = true;
      continue;
    }
    const excuse = whyNot?.(place, canvas);
    if (!excuse) return { ok: true, point: inPixels(place), centre, bounds };
    miss ??= excuse;
  }
  if (miss) return refusal("hittable", miss);
  if (isCutOff)
    return refusal("on_screen", () => "A mask cuts it off, or it is culled or in a hidden layer.");
  const [x, y, width, height] = [centre.x, centre.y, canvas.width, canvas.height].map(Math.round);
  return refusal("on_screen", () => `It is at (${x}, ${y}), off the ${width}x${height} canvas.`);
}

/** The last resorts serve an object that is far larger than the canvas, or than its mask. */
function* placesOn(
  { engine: { pointer } }: Runtime,
  object: object,
  placeAt: (across: number, down: number) => Point,
  box: Rect,
): Iterable<Point> {
  for (const { across, down } of PLACES) {
    const place = placeAt(across, down);
    if (place.x >= 0 && place.y >= 0 && place.x < 1 && place.y < 1) yield place;
  }
  const [left, right] = [Math.max(0, box.x), Math.min(1, box.x + box.width)];
  const [top, bottom] = [Math.max(0, box.y), Math.min(1, box.y + box.height)];
  const middle = { x: (left + right) / 2, y: (top + bottom) / 2 };
  const openings = pointer
    .masksOf(object)
    .flatMap((mask) => pointer.placesOf(mask)?.(0.5, 0.5) ?? []);
  yield* [middle, ...openings].filter(({ x, y }) => x > left && x < right && y > top && y < bottom);
}
