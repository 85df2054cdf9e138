import type { Container, Matrix } from "pixi.js";
import type { SceneEditor } from "../page/scene/graph.ts";
import { containerPrototype } from "./change-hooks.ts";

const INTERNAL = new Set(
  `uid parent children destroyed effects renderGroup parentRenderGroup parentRenderGroupIndex
  parentRenderLayer relativeRenderGroupDepth didChange didViewUpdate includeInBuild isSimple
  updateTick localTransform relativeGroupTransform groupTransform worldTransform localColor
  localAlpha groupAlpha groupColor groupColorAlpha localBlendMode groupBlendMode localDisplayStatus
  globalDisplayStatus renderPipeId batched canBundle allowChildren autoGarbageCollect sortDirty
  isRenderable isRenderGroup isCachedAsTexture cacheAsBitmap sourceBounds visualBounds styleKey
  onRender tabIndex`.split(/\s+/),
);
/** Null slots for event handlers and screen readers, of which every object has dozens. */
const SLOT =
  /^(on(global)?(click|mouse|pointer|right|tap|touch|wheel|context)[a-z]*|accessible\w*)$/;
const DERIVED = new Set(["width", "height", "angle"]);

export const sceneEditor: SceneEditor = {
  createGroup: (sibling: Container) =>
    Reflect.construct(containerPrototype(sibling).constructor, []),
  setLabel: (node: Container, label) => {
    node.label = label;
  },
  canHoldChildren: (node: Container) => node.allowChildren,
  append: (node: Container, parent: Container, staysOnScreen) => {
    const from = node.parent;
    parent.addChild(node);
    if (staysOnScreen && from) carryOver(node, worldMatrix(from), worldMatrix(parent));
  },
  detach: (node: Container) => node.removeFromParent(),
  rememberPlace: (node: Container) => {
    const { parent, parentRenderLayer } = node;
    const index = parent?.getChildIndex(node) ?? 0;
    const restoreTransform = rememberTransform(node);
    return () => {
      node.removeFromParent();
      parent?.addChildAt(node, Math.min(index, parent.children.length));
      parentRenderLayer?.attach(node);
      restoreTransform();
    };
  },
  rememberSideEffects: (node: Container, member) => {
    if (DERIVED.has(member)) return rememberTransform(node);
    const sorted = member === "sortableChildren" ? node : member === "zIndex" && node.parent;
    return sorted ? rememberOrder(sorted) : (): void => {};
  },
  refresh: (node: Container) => {
    for (let at: Container | null = node; at; at = at.parent) {
      if (at.isCachedAsTexture) at.updateCacheTexture();
    }
  },
  isInternal: (member) => INTERNAL.has(member) || SLOT.test(member),
};

function rememberTransform(node: Container): () => void {
  const [position, scale, skew] = [node.position.clone(), node.scale.clone(), node.skew.clone()];
  const { rotation } = node;
  return () => Object.assign(node, { position, scale, skew, rotation });
}

/** A zIndex turns sorting on in the parent, and the sort loses the order that it had. */
function rememberOrder(parent: Container): () => void {
  const { sortableChildren } = parent;
  const indexes = new Map(parent.children.map((child, index) => [child, index]));
  const indexOf = (child: Container): number => indexes.get(child) ?? indexes.size;
  return () => {
    if (parent.destroyed) return;
    parent.children.sort((a, b) => indexOf(a) - indexOf(b));
    parent.sortableChildren = sortableChildren;
    parent.sortDirty = sortableChildren;
  };
}

/** Pixi's own world transform is only as new as the last render. */
function worldMatrix(node: Container): Matrix {
  const world = node.localTransform.clone().identity();
  for (let at: Container | null = node; at; at = at.parent) {
    at.updateLocalTransform();
    world.prepend(at.localTransform);
  }
  return world;
}

function carryOver(node: Container, from: Matrix, to: Matrix): void {
  if (to.a * to.d === to.b * to.c) return;
  const shifted = from.a === to.a && from.b === to.b && from.c === to.c && from.d === to.d;
  if (shifted) {
    node.position = to.applyInverse(from.apply(node.position));
    return;
  }
  node.updateLocalTransform();
  node.setFromMatrix(to.invert().append(from).append(node.localTransform));
}
