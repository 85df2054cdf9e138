import type { SceneNode } from "../scene/graph.ts";

/** How an engine routes a pointer to its objects. */
export interface PointerModel {
  /** What a press would reach. The point is in fractions of the canvas. */
  hitTest(x: number, y: number): SceneNode | undefined;
}
