import type { AnyClass } from "../../protocol/game-api.ts";
import type { Rect } from "../../protocol/image.ts";

/** A display object. Only the adapter knows what is inside. */
export type SceneNode = object;

/** What can change about a node. `place` is its joining or leaving a parent. */
export type Aspect = "place" | "label" | "text" | "texture";

/** How the harness reads an engine's scene graph. */
export interface SceneGraph {
  readonly editor: SceneEditor;
  /** Undefined until the game has a renderer with something to draw. */
  stage(): SceneNode | undefined;
  isNode(value: unknown): value is SceneNode;
  /** The node behind a Proxy, in which form every method here gives nodes. Any other value as it is. */
  unwrap<Value>(value: Value): Value;
  isNodeClass(type: AnyClass): boolean;
  isDestroyed(value: object): boolean;
  id(node: SceneNode): number;
  parent(node: SceneNode): SceneNode | undefined;
  /** The game renders it by itself: it is the stage, or a tree that is shown as a child of that. */
  isRoot(node: SceneNode): boolean;
  children(node: SceneNode): readonly SceneNode[];
  /** Unlike `children`, it costs the same however many there are. */
  childAt(node: SceneNode, index: number): SceneNode | undefined;
  label(node: SceneNode): string | undefined;
  /** The engine's own type names for it, most specific first. They survive minification. */
  types(node: SceneNode): readonly string[];
  /** What a text object shows. Undefined for any other. */
  text(node: SceneNode): string | undefined;
  /** What its texture is called, most specific first: an alias, a frame's name, a URL. */
  textureNames(node: SceneNode): readonly string[];
  /** Its own flag; an ancestor may still hide it. */
  isVisible(node: SceneNode): boolean;
  /** Its alpha times its ancestors', as of now. 0 if it or an ancestor is hidden. */
  worldAlpha(node: SceneNode): number;
  /** It takes pointer events, and no ancestor shuts them out. Something may still cover it. */
  isInteractive(node: SceneNode): boolean;
  /** In fractions of the canvas's width and height, from its top left. With `asDrawn`, as last rendered. */
  bounds(node: SceneNode, asDrawn?: boolean): Rect;
  /** Sets the one listener that hears of changes to watched nodes. With no node, any may have changed. */
  onChange(listener: (aspect: Aspect, node?: SceneNode) => void): void;
  /** Has such changes to the node reported from now on. False if they cannot be. */
  watch(node: SceneNode, aspect: Aspect): boolean;
}

/** How the harness changes an engine's scene graph. */
export interface SceneEditor {
  /** An empty group, of the same engine as `sibling`. */
  createGroup(sibling: SceneNode): SceneNode;
  setLabel(node: SceneNode, label: string): void;
  canHoldChildren(node: SceneNode): boolean;
  /** Makes the node the parent's last child. */
  append(node: SceneNode, parent: SceneNode, staysOnScreen: boolean): void;
  detach(node: SceneNode): void;
  /** Returns a way to put back all that `append` with these parameters, or `detach`, changes. */
  rememberPlace(node: SceneNode, parent: SceneNode | undefined, staysOnScreen: boolean): () => void;
  /** Returns a way to put back what a write to `member` changes besides the member itself. */
  rememberSideEffects(node: SceneNode, member: string): () => void;
  /** Makes a change to the node show, where an ancestor is drawn from a cache. */
  refresh(node: SceneNode): void;
  /** The engine's bookkeeping, which is not listed and not written. */
  isInternal(member: string): boolean;
}
