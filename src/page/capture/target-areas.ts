import { CommandError } from "../../protocol/command-error.ts";
import type { Target } from "../../protocol/commands/target.ts";
import type { Rect, Size } from "../../protocol/image.ts";
import { quote } from "../../util/text.ts";
import type { Scene } from "../scene/scene.ts";
import { findEveryTarget, findOnlyTarget } from "../scene/targets.ts";
import { onCanvas } from "./framing.ts";

/** Where a target was drawn, in fractions of the canvas. */
export function areaOf(scene: Scene, target: Target, canvas: Size): Rect {
  const object = findOnlyTarget(scene, target);
  const area = scene.graph.isNode(object)
    ? onCanvas(scene.graph.bounds(object, true), canvas)
    : undefined;
  if (area) return area;
  const message = `The target ${quote(target)} covers no part of the canvas. capture_scene_view shows the whole stage.`;
  throw new CommandError("off_screen", message);
}

/** A game may move an object after it has drawn it. Only the scene view draws it anew. */
export function maskAreas(
  scene: Scene,
  targets: readonly Target[],
  canvas: Size,
  asDrawn: boolean,
): Rect[] {
  return targets
    .flatMap((target) => findEveryTarget(scene, target))
    .filter((object) => scene.graph.isNode(object) && scene.graph.worldAlpha(object) > 0)
    .flatMap((node) => onCanvas(scene.graph.bounds(node, asDrawn), canvas) ?? []);
}
