import { relativeTo } from "../../common/rect.ts";
import { CommandError } from "../../protocol/command-error.ts";
import type { Target } from "../../protocol/commands/target.ts";
import type { Rect } from "../../protocol/image.ts";
import { quote } from "../../util/text.ts";
import { DomNode } from "../scene/dom/node.ts";
import type { Scene } from "../scene/scene.ts";
import { pageRect } from "../scene/stage-dom.ts";
import { findEveryTarget } from "../scene/targets.ts";
import { inWholePixels } from "./framing.ts";
import type { Picture } from "./picture-reader.ts";

/** Where the object that `target` found was drawn, in fractions of the game's area. */
export function areaOf(scene: Scene, object: object, target: Target, picture: Picture): Rect {
  const area = scene.graph.isNode(object) ? drawnArea(scene, object, picture, true) : undefined;
  if (area) return area;
  const problem =
    object instanceof DomNode
      ? "covers no part of the page."
      : "covers no part of the canvas. capture_scene_view shows the whole stage.";
  throw new CommandError("off_screen", `The target ${quote(target)} ${problem}`);
}

/** A game may move an object after it has drawn it. Only the scene view draws it anew. */
export function maskAreas(
  scene: Scene,
  targets: readonly Target[],
  picture: Picture,
  source: "camera" | "screen" | "scene",
): Rect[] {
  return targets
    .flatMap((target) => findEveryTarget(scene, target))
    .filter((object) => scene.graph.isNode(object) && scene.graph.worldAlpha(object) > 0)
    .filter((node) => source === "screen" || !(node instanceof DomNode))
    .flatMap((node) => drawnArea(scene, node, picture, source !== "scene") ?? []);
}

function drawnArea(
  scene: Scene,
  node: object,
  picture: Picture,
  asDrawn: boolean,
): Rect | undefined {
  const limit = node instanceof DomNode ? relativeTo(pageRect(), picture.area) : picture.covers;
  return inWholePixels(scene.graph.bounds(node, asDrawn), limit, picture);
}
