import type { Rect } from "../../protocol/image.ts";

/** A display object. Only the adapter knows what is inside. */
export type SceneNode = object;

/** How the harness reads an engine's scene graph. */
export interface SceneGraph {
  /** Undefined until the game has a renderer with something to draw. */
  stage(): SceneNode | undefined;
  isNode(value: unknown): value is SceneNode;
  isDestroyed(value: object): boolean;
  id(node: SceneNode): number;
  parent(node: SceneNode): SceneNode | undefined;
  children(node: SceneNode): readonly SceneNode[];
  label(node: SceneNode): string | undefined;
  /** The engine's own type names for it, most specific first. They survive minification. */
  types(node: SceneNode): readonly string[];
  /** The URL and aliases of its texture. */
  textureNames(node: SceneNode): readonly string[];
  /** Its own flag; an ancestor may still hide it. */
  isVisible(node: SceneNode): boolean;
  /** In fractions of the canvas's width and height, from its top left. */
  bounds(node: SceneNode): Rect;
}
