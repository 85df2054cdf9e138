import { CommandError } from "../../protocol/command-error.ts";
import type { OutputParameters } from "../../protocol/commands/capture.ts";
import { type Pixels, type Rect, type Size, WHOLE } from "../../protocol/image.ts";
import type { Runtime } from "../runtime.ts";
import type { SceneNode } from "../scene/graph.ts";
import type { Scene } from "../scene/scene.ts";
import { type Framing, frame, placedIn, relativeTo } from "./framing.ts";
import { Picture } from "./picture.ts";

/** A stage can be any size, so without a size of its own the view is kept to this. */
const DEFAULT_SIDE = 2048;
const MOST_BOXES = 150;
const TAG_HEIGHT = 14;
const MARGIN = 0.02;

/** Draws the whole stage, with the canvas outlined and each object boxed under its id. */
export function shootScene(
  { engine, scene }: Runtime,
  pixels: Size,
  css: Size,
  asked: OutputParameters,
): { picture: Picture; framing: Framing } {
  const stage = scene.graph.stage();
  if (!stage) {
    throw new CommandError(
      "no_engine",
      "The scene view needs a Pixi stage, and this page has none. Use capture_game_view.",
    );
  }
  const sized = asked.width !== undefined || asked.height !== undefined;
  const max_resolution = asked.max_resolution ?? (sized ? undefined : DEFAULT_SIDE);
  const framing = frame(withCanvas(scene.graph.bounds(stage)), pixels, css, {
    ...asked,
    max_resolution,
  });
  const { area, width, height } = framing;
  const context = new OffscreenCanvas(width, height).getContext(
    "2d",
  ) as OffscreenCanvasRenderingContext2D;
  const toImage = (rect: Rect): Rect =>
    placedIn(relativeTo(rect, area), { x: 0, y: 0, width, height });

  context.drawImage(engine.drawArea(area, width), 0, 0, width, height);
  context.font = "11px sans-serif";
  context.setLineDash([6, 4]);
  outline(context, toImage(WHOLE), "#fff");
  context.setLineDash([]);
  const tags: Rect[] = [];
  const boxes = boxedNodes(scene, stage).map((node) => ({
    node,
    box: toImage(scene.graph.bounds(node)),
  }));
  const shown = boxes.filter(({ box }) => box.width > 0 && box.height > 0);
  const colour = (node: SceneNode): string => `hsl(${(scene.idOf(node) * 137) % 360} 90% 70%)`;
  for (const { node, box } of shown) outline(context, box, colour(node));
  for (const { node, box } of shown) {
    tag(
      context,
      `${scene.idOf(node)} ${scene.graph.label(node) ?? ""}`.trim(),
      box,
      colour(node),
      tags,
    );
  }
  const bitmap: Pixels = { kind: "bitmap", bitmap: context.canvas.transferToImageBitmap() };
  return { picture: new Picture(Promise.resolve(bitmap), area), framing };
}

function withCanvas(bounds: Rect): Rect {
  const [x, y] = [Math.min(0, bounds.x) - MARGIN, Math.min(0, bounds.y) - MARGIN];
  const width = Math.max(1, bounds.x + bounds.width) + MARGIN - x;
  return { x, y, width, height: Math.max(1, bounds.y + bounds.height) + MARGIN - y };
}

/** Visible objects, nearest the stage first, so that a crowded scene keeps its main parts. */
function boxedNodes({ graph }: Scene, stage: SceneNode): SceneNode[] {
  const nodes = [stage];
  for (const node of nodes) {
    for (const child of graph.children(node)) {
      if (nodes.length <= MOST_BOXES && graph.isVisible(child)) nodes.push(child);
    }
  }
  return nodes.slice(1);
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

/** Writes at the box's top left, or as far below as it takes to clear the tags in `placed`. */
function tag(
  context: OffscreenCanvasRenderingContext2D,
  text: string,
  box: Rect,
  colour: string,
  placed: Rect[],
): void {
  const width = context.measureText(text).width + 6;
  const rect = { x: box.x, y: Math.max(0, box.y - TAG_HEIGHT), width, height: TAG_HEIGHT };
  const overlaps = (other: Rect): boolean =>
    Math.abs(other.y - rect.y) < TAG_HEIGHT &&
    other.x < rect.x + width &&
    rect.x < other.x + other.width;
  while (placed.some(overlaps)) rect.y += TAG_HEIGHT;
  placed.push(rect);
  context.fillStyle = colour;
  context.fillRect(rect.x, rect.y, width, TAG_HEIGHT);
  context.fillStyle = "#000";
  context.fillText(text, rect.x + 3, rect.y + TAG_HEIGHT - 3);
}
