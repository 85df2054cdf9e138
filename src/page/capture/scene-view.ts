import { placedIn, relativeTo } from "../../common/rect.ts";
import type { OutputParameters } from "../../protocol/commands/capture.ts";
import { type Pixels, type Rect, type Size, WHOLE } from "../../protocol/image.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { SceneNode } from "../scene/adapter.ts";
import { lacks, noEngine } from "../scene/engine.ts";
import type { Engines } from "../scene/engines.ts";
import type { Scene } from "../scene/scene.ts";
import { framingFor } from "./framing.ts";
import type { FramedImage } from "./pending-capture.ts";
import { SourceImage } from "./source-image.ts";

/** A stage can be any size, so without a size of its own the view is kept to this. */
const DEFAULT_SIDE = 2048;
/** How many objects are considered for a box. */
const MOST_CANDIDATES = 1000;
/** A named object with more children than this is a group, and they get boxes of their own. */
const MOST_PARTS = 8;
/** How many rows a tag may move down to find room. */
const MOST_SLIDES = 3;
const TAG_HEIGHT = 14;
const MARGIN = 0.02;

/** Draws the whole stage, with the canvas outlined and each object boxed under its id. */
export function drawSceneView(
  { engines, scene }: { engines: Pick<Engines, "drawArea">; scene: Scene },
  pixels: Size,
  css: Size,
  asked: OutputParameters,
): FramedImage {
  const stage = scene.graph.stage();
  if (scene.graph.dom && scene.isAllDom())
    throw lacks(scene.graph.dom.engine, "draw a scene view. Use capture_game_view.");
  if (!stage) throw noEngine("Use capture_game_view.");
  const sized = asked.width !== undefined || asked.height !== undefined;
  const max_resolution = asked.max_resolution ?? (sized ? undefined : DEFAULT_SIDE);
  const framing = framingFor(withCanvas(scene.graph.bounds(stage)), pixels, css, {
    ...asked,
    max_resolution,
  });
  const { area, width, height } = framing;
  const context = new OffscreenCanvas(width, height).getContext(
    "2d",
  ) as OffscreenCanvasRenderingContext2D;
  const toImage = (rect: Rect): Rect =>
    placedIn(relativeTo(rect, area), { x: 0, y: 0, width, height });

  context.drawImage(engines.drawArea(area, width), 0, 0, width, height);
  context.font = "11px sans-serif";
  context.setLineDash([6, 4]);
  outline(context, toImage(WHOLE), "#fff");
  context.setLineDash([]);
  const tagged: { text: string; rect: Rect; colour: string }[] = [];
  for (const node of boxedNodes(scene, stage)) {
    const box = toImage(scene.graph.bounds(node));
    const text = `${scene.idOf(node)} ${scene.graph.label(node) ?? ""}`.trim();
    const rect = placeTag(context.measureText(text).width + 6, box, tagged);
    if (!rect) continue;
    const colour = `hsl(${(scene.idOf(node) * 137) % 360} 90% 70%)`;
    outline(context, box, colour);
    if (tagged.push({ text, rect, colour }) === LIMITS.sceneViewBoxes) break;
  }
  for (const { text, rect, colour } of tagged) {
    context.fillStyle = colour;
    context.fillRect(rect.x, rect.y, rect.width, rect.height);
    context.fillStyle = "#000";
    context.fillText(text, rect.x + 3, rect.y + TAG_HEIGHT - 3);
  }
  const bitmap: Pixels = { kind: "bitmap", bitmap: context.canvas.transferToImageBitmap() };
  return { source: "scene", image: new SourceImage(Promise.resolve(bitmap), area), framing };
}

function withCanvas(bounds: Rect): Rect {
  const [x, y] = [Math.min(0, bounds.x) - MARGIN, Math.min(0, bounds.y) - MARGIN];
  const width = Math.max(1, bounds.x + bounds.width) + MARGIN - x;
  return { x, y, width, height: Math.max(1, bounds.y + bounds.height) + MARGIN - y };
}

/** Visible objects: those with a name or a use first, and among equals those nearest the stage. */
function boxedNodes({ graph }: Scene, stage: SceneNode): SceneNode[] {
  const nodes = [stage];
  for (const node of nodes) {
    for (const child of graph.children(node)) if (graph.isVisible(child)) nodes.push(child);
  }
  const isNamed = (node: SceneNode): boolean =>
    Boolean(graph.label(node) ?? graph.text(node)) || graph.isInteractive(node);
  const named = new Set(nodes.slice(1).filter(isNamed));
  // The unnamed parts of a named object add only clutter.
  const others = nodes.slice(1).filter((node) => !named.has(node) && !isPart(node));
  function isPart(node: SceneNode): boolean {
    const parent = graph.parent(node) as SceneNode;
    return named.has(parent) && !graph.childAt(parent, MOST_PARTS);
  }
  return [...named, ...others].slice(0, MOST_CANDIDATES);
}

function outline(context: OffscreenCanvasRenderingContext2D, box: Rect, colour: string): void {
  context.strokeStyle = colour;
  context.strokeRect(
    Math.round(box.x) + 0.5,
    Math.round(box.y) + 0.5,
    Math.round(box.width) - 1,
    Math.round(box.height) - 1,
  );
}

/** On the box's top left corner or a little below, touching it. Undefined if there is no room. */
function placeTag(width: number, box: Rect, placed: readonly { rect: Rect }[]): Rect | undefined {
  if (!(box.width > 0 && box.height > 0)) return undefined;
  const { x } = box;
  const lowest = box.y + Math.min(box.height, TAG_HEIGHT * MOST_SLIDES);
  for (let y = Math.max(0, box.y - TAG_HEIGHT); y <= lowest; y += TAG_HEIGHT) {
    const overlaps = ({ rect }: { rect: Rect }): boolean =>
      Math.abs(rect.y - y) < TAG_HEIGHT - 0.5 && rect.x < x + width && x < rect.x + rect.width;
    if (!placed.some(overlaps)) return { x, y, width, height: TAG_HEIGHT };
  }
  return undefined;
}
