import { overlap } from "../../common/rect.ts";
import { CommandError } from "../../protocol/command-error.ts";
import type { SceneDescription, Seen, SeenElement } from "../../protocol/commands/scene.ts";
import type { Rect } from "../../protocol/image.ts";
import type { Point } from "../../protocol/input/actions.ts";
import type { SceneNode } from "./adapter.ts";
import { type Appearance, appearanceOf, FAINTEST } from "./appearance.ts";
import { whyIncomplete } from "./blind-spots.ts";
import { boxOfPlaces } from "./box.ts";
import type { PlaceMap } from "./capabilities.ts";
import { describeDom } from "./dom/describe.ts";
import { isUnderDom } from "./dom-cover.ts";
import { Geometry } from "./geometry.ts";
import type { SceneGraph } from "./graph.ts";
import { passesThrough } from "./reach.ts";
import type { Scene } from "./scene.ts";
import { elementAt, gameArea } from "./stage-dom.ts";
import { uniqueTarget } from "./unique-target.ts";

/** A hit test may walk the scene, so only this many are made for each object to be listed. */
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
type Entry = Extract<Seen, Point>;

/** What a player can read and press on the canvas and in the DOM. */
export function describeScreen(scene: Scene, limit: number): Omit<SceneDescription, "frame"> {
  const area = gameArea(scene);
  const dom = describeDom(scene, area, limit + 1);
  const incomplete = whyIncomplete(scene);
  if (incomplete && !scene.graph.stage())
    throw new CommandError("unsupported", incomplete, { dom: dom.slice(0, limit) });

  const { controls, written } = candidatesOf(scene.graph);
  const pressable = new Map<Seen, [SceneNode, Appearance]>();
  const budget = { tests: limit * TESTS_PER_OBJECT };
  let truncated = false;
  for (const node of controls) {
    const point = pressPoint(scene, node, area, budget);
    truncated = budget.tests < 0 || (point !== undefined && pressable.size === limit);
    if (truncated) break;
    if (!point) continue;
    const look = appearanceOf(scene.graph, node);
    const { text, texture } = look;
    pressable.set({ ...namesOf(scene, node), ...(text && { text }), texture, ...point }, [
      node,
      look,
    ]);
  }
  const withTarget = (seen: Seen): Seen => {
    const control = pressable.get(seen);
    return control ? { ...seen, target: uniqueTarget(scene, ...control) } : seen;
  };
  const captions = new Set([...pressable.values()].flatMap(([, look]) => look.written));

  const uncaptioned = written.filter((node) => !captions.has(node));
  const texts = readableTexts(scene, uncaptioned, area, limit + 1);
  return {
    width: Math.round(area.width),
    height: Math.round(area.height),
    texts: grouped(texts.slice(0, limit)),
    pressable: grouped([...pressable.keys()] as Entry[]).map(withTarget),
    dom: scene.isAllDom() ? groupedElements(dom.slice(0, limit)) : dom.slice(0, limit),
    ...((truncated || texts.length > limit || dom.length > limit) && { truncated: true }),
    incomplete,
  };
}

/** The objects that may take presses and the texts, in tree order, leaving out what is hidden. */
function candidatesOf(graph: SceneGraph): Record<"controls" | "written", SceneNode[]> {
  const [controls, written]: [SceneNode[], SceneNode[]] = [[], []];
  // An engine that has no notion of interactive objects leaves it to the game, so any may be one.
  const mayTakePresses = (node: SceneNode): boolean =>
    graph.engineOf(node).nodes.isInteractive
      ? graph.isInteractive(node)
      : graph.draws(node) && Boolean(graph.label(node) ?? graph.textureNames(node)[0]);
  const stack = [graph.stage()];
  for (let node = stack.pop(); node; node = stack.pop()) {
    if (!graph.isVisible(node)) continue;
    if (mayTakePresses(node)) controls.push(node);
    if (graph.text(node)?.trim() && graph.worldAlpha(node) >= FAINTEST) written.push(node);
    const children = graph.children(node);
    for (let index = children.length - 1; index >= 0; index--) stack.push(children[index]);
  }
  return { controls, written };
}

function pressPoint(
  scene: Scene,
  node: SceneNode,
  origin: Point,
  budget: { tests: number },
): Point | undefined {
  const { graph } = scene;
  const geometry = Geometry.of(graph, node);
  const receiverAt = (point: Point): SceneNode | undefined => {
    if (geometry.view.picking) return geometry.hitTest(point)?.receiver;
    for (const front of geometry.boxesAt(point))
      if (front === node || graph.text(front) === undefined) return front;
    return undefined;
  };
  return firstPoint(geometry, geometry.placesOf(node), PLACES, origin, (point) => {
    const top = elementAt(scene, geometry.toClient(point));
    const isOwn = !top || top === geometry.view.canvas() || top === geometry.surface();
    if (!isOwn && !passesThrough(scene, geometry, top, point)) return false;
    return budget.tests-- > 0 && receiverAt(point) === node;
  });
}

function readableTexts(scene: Scene, nodes: SceneNode[], origin: Point, most: number): Entry[] {
  const { graph } = scene;
  const texts: Entry[] = [];
  for (const node of nodes) {
    const geometry = Geometry.of(graph, node);
    const placeAt = geometry.placesOf(node);
    const rect =
      geometry.area && placeAt && boxOfPlaces((...place) => geometry.toClient(placeAt(...place)));
    const shown = rect && overlap(rect, geometry.area as Rect);
    if (!shown) continue;
    const isPaintedOver = graph.snapshot.once("painted over", geometry, () =>
      geometry.paintedOver(nodes.filter((other) => Geometry.of(graph, other) === geometry)),
    );
    const shows = (point: Point): boolean =>
      !isPaintedOver(node, point) && !geometry.isCutOff(node, point);
    const point = firstPoint(geometry, placeAt, placesAllOver(rect), origin, shows);
    if (!point || isUnderDom(geometry.view.canvas() as Element, shown)) continue;
    if (texts.push({ ...namesOf(scene, node), ...point }) === most) break;
  }
  return texts;
}

function* placesAllOver({ width, height }: Rect): Iterable<Place> {
  yield* PLACES;
  const steps = (length: number): number => Math.min(Math.ceil(length / GRID_PIXELS), MOST_STEPS);
  const [columns, rows] = [steps(width), steps(height)];
  for (let row = 0.5; row < rows; row++) {
    for (let column = 0.5; column < columns; column++) yield [column / columns, row / rows];
  }
}

/** The first of an object's places that is on its canvas and is accepted, in whole pixels from `origin`. */
function firstPoint(
  { area }: Geometry,
  placeAt: PlaceMap | undefined,
  places: Iterable<Place>,
  origin: Point,
  accepts: (point: Point) => boolean,
): Point | undefined {
  if (!placeAt || !area) return undefined;
  const { width, height } = area;
  for (const place of places) {
    const exact = placeAt(...place);
    const [x, y] = [Math.round(exact.x * width), Math.round(exact.y * height)];
    const onCanvas = x >= 0 && y >= 0 && x < width && y < height;
    if (onCanvas && accepts({ x: x / width, y: y / height }))
      return { x: x + Math.round(area.x - origin.x), y: y + Math.round(area.y - origin.y) };
  }
  return undefined;
}

function namesOf(scene: Scene, node: SceneNode): Omit<Entry, keyof Point> {
  const { instanceId, label, text, field } = scene.namesOf(node);
  return { instanceId, label, text, field, ...(node === scene.graph.stage() && { stage: true }) };
}

/** A board's cells differ only in where they are, so they share one entry. */
function grouped(entries: Entry[]): Seen[] {
  const names = ({ label, text, field, texture }: Entry): object => ({
    label,
    text,
    field,
    texture,
  });
  return groupsOf(entries, names).flatMap((group): Seen[] =>
    group.length < FEWEST_GROUPED ? group : [{ ...names(group[0]), points: pointsOf(group) }],
  );
}

/** A board's cells often have ids that differ only in a number. */
function groupedElements(elements: SeenElement[]): SeenElement[] {
  const names = ({ tag, id, label, text, pressable }: SeenElement): object => [
    tag,
    id?.replace(/\d+/g, "0"),
    label?.replace(/\d+/g, "0"),
    text,
    pressable,
  ];
  return groupsOf(elements, names).flatMap((group) =>
    group.length < FEWEST_GROUPED ? group : [{ ...group[0], points: pointsOf(group) }],
  );
}

function groupsOf<Item>(items: Item[], namesOf: (item: Item) => object): [Item, ...Item[]][] {
  const groups = new Map<string, [Item, ...Item[]]>();
  for (const item of items) {
    const key = JSON.stringify(namesOf(item));
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}

function pointsOf(points: Point[]): [number, number][] {
  return points.map(({ x, y }) => [x, y]);
}
