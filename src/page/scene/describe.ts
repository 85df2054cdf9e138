import type { SceneDescription, Seen, Spot } from "../../protocol/commands/scene.ts";
import type { Rect } from "../../protocol/image.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { clip } from "../../util/text.ts";
import { contentRect } from "../platform/canvases.ts";
import type { Runtime } from "../runtime.ts";
import { describeDom } from "./describe-dom.ts";
import { isUnderDom, overlap } from "./dom-cover.ts";
import type { SceneGraph, SceneNode } from "./graph.ts";
import type { Scene } from "./scene.ts";
import { elementAt, gameCanvas } from "./stage-dom.ts";
import { shortTextureName } from "./texture-names.ts";

const FAINTEST = 0.05;
/** An object with more parts than this is a screen, and its texts are not its caption. */
const MOST_PARTS = 16;
/** Each hit test walks the scene, so only this many for each object to be listed are made. */
const TESTS_PER_OBJECT = 20;
const FEWEST_GROUPED = 3;
/** Places in an object's own rectangle, the centre first. */
const PLACES = [0.5, 0.2, 0.8].flatMap((down) =>
  [0.5, 0.2, 0.8].map((across) => [across, down] as const),
);
/** A text is hidden only if none of it shows on a grid this fine, in pixels, up to so many steps a side. */
const GRID_PIXELS = 4;
const MOST_STEPS = 48;

type Place = readonly [across: number, down: number];
type One = Extract<Seen, Spot>;

/** What a player can read and press on the canvas and in the DOM. */
export function describeView(runtime: Runtime, limit: number): SceneDescription {
  const { scene, engine, clock } = runtime;
  const { graph } = scene;
  const canvas = gameCanvas(runtime);
  const area = contentRect(canvas);
  const { controls, written } = candidatesOf(graph);
  let truncated = false;

  const captions = new Set<SceneNode>();
  const pressable: One[] = [];
  let tests = limit * TESTS_PER_OBJECT;
  for (const node of controls) {
    const spot = spotOf(engine.pointer.placesOf(node), PLACES, area, (_, { x, y }) => {
      const client = { x: area.x + x, y: area.y + y };
      const cover = elementAt(runtime, client);
      if (cover && cover !== canvas && cover !== engine.pointer.surface()) return false;
      return tests-- > 0 && engine.pointer.hitTest(client)?.receiver === node;
    });
    truncated ||= tests < 0 || (spot !== undefined && pressable.length === limit);
    if (truncated) break;
    if (spot)
      pressable.push({ ...namesOf(scene, node), ...lookOf(scene, node, captions), ...spot });
  }

  const uncaptioned = written.filter((node) => !captions.has(node));
  const texts = readableTexts(runtime, uncaptioned, canvas, area, limit + 1);
  const dom = describeDom(runtime, canvas, area, limit + 1);
  return {
    frame: clock.frames.count,
    width: Math.round(area.width),
    height: Math.round(area.height),
    texts: grouped(texts.slice(0, limit)),
    pressable: grouped(pressable),
    dom: dom.slice(0, limit),
    ...((truncated || texts.length > limit || dom.length > limit) && { truncated: true }),
  };
}

/** The interactive objects and the texts that are not hidden, in tree order. */
function candidatesOf(graph: SceneGraph): Record<"controls" | "written", SceneNode[]> {
  const [controls, written]: [SceneNode[], SceneNode[]] = [[], []];
  const stack = [graph.stage()];
  for (let node = stack.pop(); node; node = stack.pop()) {
    if (!graph.isVisible(node)) continue;
    if (graph.isInteractive(node)) controls.push(node);
    if (graph.text(node)?.trim() && graph.worldAlpha(node) >= FAINTEST) written.push(node);
    const children = graph.children(node);
    for (let index = children.length - 1; index >= 0; index--) stack.push(children[index]);
  }
  return { controls, written };
}

function readableTexts(
  { engine: { pointer }, scene }: Runtime,
  nodes: SceneNode[],
  canvas: Element,
  area: Rect,
  most: number,
): One[] {
  if (nodes.length === 0) return [];
  const texts: One[] = [];
  const isPaintedOver = pointer.paintedOver(nodes);
  for (const node of nodes) {
    const placeOf = pointer.placesOf(node);
    if (!placeOf) continue;
    const rect = boxOf(placeOf, area);
    const shown = overlap(rect, area);
    const shows = (point: Spot): boolean =>
      !isPaintedOver(node, point) && !pointer.isCutOff(node, point);
    const spot = shown && spotOf(placeOf, placesAllOver(rect), area, shows);
    if (!spot || isUnderDom(canvas, shown)) continue;
    if (texts.push({ ...namesOf(scene, node), ...spot }) === most) break;
  }
  return texts;
}

/** In the viewport. */
function boxOf(placeOf: (...place: Place) => Spot, area: Rect): Rect {
  const corners = [placeOf(0, 0), placeOf(1, 0), placeOf(0, 1), placeOf(1, 1)];
  const xs = corners.map(({ x }) => area.x + x * area.width);
  const ys = corners.map(({ y }) => area.y + y * area.height);
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

function* placesAllOver({ width, height }: Rect): Iterable<Place> {
  yield* PLACES;
  const steps = (length: number): number => Math.min(Math.ceil(length / GRID_PIXELS), MOST_STEPS);
  const [columns, rows] = [steps(width), steps(height)];
  for (let row = 0.5; row < rows; row++) {
    for (let column = 0.5; column < columns; column++) yield [column / columns, row / rows];
  }
}

/** The first of an object's places that is on the canvas and passes the test, as a whole CSS pixel. */
function spotOf(
  placeOf: ((...place: Place) => Spot) | undefined,
  places: Iterable<Place>,
  { width, height }: Rect,
  accepts: (fractions: Spot, pixels: Spot) => boolean,
): Spot | undefined {
  if (!placeOf) return undefined;
  for (const [across, down] of places) {
    const place = placeOf(across, down);
    const [x, y] = [Math.round(place.x * width), Math.round(place.y * height)];
    const onCanvas = x >= 0 && y >= 0 && x < width && y < height;
    if (onCanvas && accepts({ x: x / width, y: y / height }, { x, y })) return { x, y };
  }
  return undefined;
}

function namesOf(scene: Scene, node: SceneNode): Omit<One, keyof Spot> {
  const { instanceId, label, text, field } = scene.namesOf(node);
  return { instanceId, label, text, field, ...(node === scene.graph.stage() && { stage: true }) };
}

/** The caption and the main texture of a control. An unseen hit area looks like its parent. */
function lookOf(
  scene: Scene,
  node: SceneNode,
  captions: Set<SceneNode>,
): Pick<One, "text" | "texture"> {
  const { graph } = scene;
  if (node === graph.stage()) return {};
  const parent = graph.parent(node);
  const unseen = graph.worldAlpha(node) < FAINTEST && parent && parent !== graph.stage();
  const parts = [unseen ? parent : node];
  for (const part of parts) {
    if (graph.childAt(part, MOST_PARTS - parts.length)) return {};
    const children = graph.children(part);
    parts.push(...children.filter((child) => child === node || !graph.isInteractive(child)));
  }
  const shown = parts.filter((part) => graph.worldAlpha(part) >= FAINTEST);
  const written = shown.filter((part) => graph.text(part)?.trim());
  const caption = written.map((part) => graph.text(part)).join(" ");
  // What a cut caption leaves out must still be read, among the texts.
  if (caption.length <= LIMITS.scene.textLength) for (const part of written) captions.add(part);
  const sizeOf = (part: SceneNode): number => graph.bounds(part).width * graph.bounds(part).height;
  const [largest] = shown
    .filter((part) => graph.textureNames(part)[0])
    .sort((a, b) => sizeOf(b) - sizeOf(a));
  const texture = largest && graph.textureNames(largest)[0];
  return {
    text: clip(caption, LIMITS.scene.textLength) || undefined,
    texture: texture && shortTextureName(texture),
  };
}

/** A board's cells differ only in where they are, so they share one entry. */
function grouped(objects: One[]): Seen[] {
  const groups = new Map<string, One[]>();
  for (const object of objects) {
    const key = JSON.stringify([object.label, object.text, object.field, object.texture]);
    const group = groups.get(key) ?? [];
    groups.set(key, group);
    group.push(object);
  }
  return [...groups.values()].flatMap((group): Seen[] => {
    if (group.length < FEWEST_GROUPED) return group;
    const { label, text, field, texture } = group[0] as One;
    return [{ label, text, field, texture, points: group.map(({ x, y }) => [x, y]) }];
  });
}
