import type { Container, Matrix } from "pixi.js";
import type { Editing } from "../../page/scene/capabilities.ts";
import { baseOf } from "../prototypes.ts";
import { rememberListOrder, rememberMembers } from "../remember.ts";
import { localMatrix, transformOf, worldMatrix } from "./extent.ts";
import { asListed } from "./unwrap.ts";
import { ruleFor } from "./value-rules.ts";

const INTERNAL = new Set(
  `uid parent children destroyed effects renderGroup parentRenderGroup parentRenderGroupIndex
  parentRenderLayer relativeRenderGroupDepth didChange didViewUpdate includeInBuild isSimple
  updateTick localTransform relativeGroupTransform groupTransform worldTransform localColor
  localAlpha groupAlpha groupColor groupColorAlpha localBlendMode groupBlendMode localDisplayStatus
  globalDisplayStatus renderPipeId batched canBundle allowChildren autoGarbageCollect sortDirty
  isRenderable isRenderGroup isCachedAsTexture cacheAsBitmap sourceBounds visualBounds styleKey
  onRender tabIndex`.split(/\s+/),
);
/** What Pixi keeps behind its accessors. A game's own `_names` are listed with `privateMembers`. */
const PRIVATE =
  /^_(c[xy]|s[xy]|position|scale|pivot|origin|skew|rotation|zIndex|events(Count)?|updateFlags|did\w+(Tick|Id)|worldTransform|mask(Effect|Options)|filterEffect|localBounds\w+|onRender|internalEventMode|accessible\w+|renderId|initOptions)$/;
/** The same for an object that draws. In a container, a field of one of these names is the game's. */
const PRIVATE_TO_VIEWS =
  /^_(anchor|bounds(Dirty)?|visualBounds|textures?|width|height|text|style(Class)?|(autoR|r)esolution|didTextUpdate|(ownedC|c)ontext|gpuData|(gcL|l)astUsed|roundPixels|tileTransform|(left|right)Width|(top|bottom)Height)$/;
/** Null slots for event handlers and screen readers, of which every object has dozens. */
const SLOT =
  /^(on(global)?(click|mouse|pointer|right|tap|touch|wheel|context)[a-z]*|accessible\w*)$/;
/** What else a setter changes, which setting the old value again does not bring back exactly. */
const SIDE_EFFECTS = new Map([
  // A sprite that was given a size keeps it when its texture changes.
  ["width", ["scale.x", "_width"]],
  ["height", ["scale.y", "_height"]],
  ["angle", ["rotation"]],
  ["interactive", ["eventMode"]],
]);
const TRANSFORM = ["x", "y", "scale.x", "scale.y", "skew.x", "skew.y", "rotation"];

export const editing: Editing<Container> = {
  isNodeClass: ({ prototype }) => typeof prototype?.enableRenderGroup === "function",
  createGroup: (sibling: Container) =>
    Reflect.construct(containerPrototype(sibling).constructor, []),
  setLabel: (node: Container, label) => {
    node.label = label;
  },
  canHoldChildren: (node: Container) => node.allowChildren,
  append: (node: Container, parent: Container, staysOnScreen) => {
    const from = node.parent;
    const restoreLayer = rememberLayer(node);
    parent.addChild(asListed(node));
    // Pixi does not sort again for a child that it has already.
    parent.sortDirty ||= parent.sortableChildren;
    restoreLayer();
    if (staysOnScreen && from) carryOver(node, worldMatrix(from), worldMatrix(parent));
  },
  detach: (node: Container) => asListed(node).removeFromParent(),
  rememberPlace: (node: Container, to: Container | undefined, staysOnScreen) => {
    const { parent } = node;
    const listed = asListed(node);
    // An index from before a pending sort would mean another place after it.
    if (parent?.sortableChildren) parent.sortChildren();
    const index = parent?.getChildIndex(listed) ?? 0;
    const restorers = [
      rememberLayer(node),
      staysOnScreen && rememberMembers(node, TRANSFORM),
      to && node.zIndex !== 0 && !to.sortableChildren && rememberOrder(to),
    ];
    return () => {
      asListed(node).removeFromParent();
      parent?.addChildAt(listed, Math.min(index, parent.children.length));
      for (const restore of restorers) if (restore) restore();
    };
  },
  rememberSideEffects: (node: Container, member) => {
    const sorted = member === "sortableChildren" ? node : member === "zIndex" && node.parent;
    return sorted ? rememberOrder(sorted) : rememberMembers(node, SIDE_EFFECTS.get(member) ?? []);
  },
  refresh: (node: Container) => {
    for (let at: Container | null = node; at; at = at.parent) {
      if (at.isCachedAsTexture) at.updateCacheTexture();
    }
  },
  isInternal: (member, node) =>
    INTERNAL.has(member) ||
    SLOT.test(member) ||
    PRIVATE.test(member) ||
    (Boolean(node.renderPipeId) && PRIVATE_TO_VIEWS.test(member)),
  ruleFor,
};

/** The prototype of Pixi's own `Container`, whatever the node's class. */
export function containerPrototype(node: Container): Container {
  return baseOf(node, "addChild");
}

/** Leaving a parent takes a node out of its render layer too. */
function rememberLayer(node: Container): () => void {
  const layer = node.parentRenderLayer;
  const index = layer?.renderLayerChildren.indexOf(node) ?? 0;
  return () => {
    if (!layer || layer.destroyed || node.parentRenderLayer === layer) return;
    layer.attach(node);
    layer.renderLayerChildren.splice(index, 0, ...layer.renderLayerChildren.splice(-1));
  };
}

/** A zIndex turns sorting on in the parent, and the sort loses the order that it had. */
function rememberOrder(parent: Container): () => void {
  const { sortableChildren } = parent;
  const restoreOrder = rememberListOrder(() => parent.children);
  return () => {
    if (parent.destroyed) return;
    restoreOrder();
    parent.sortableChildren = sortableChildren;
    parent.sortDirty = sortableChildren;
  };
}

function carryOver(node: Container, from: Matrix, to: Matrix): void {
  if (to.a * to.d === to.b * to.c) return;
  const shifted = from.a === to.a && from.b === to.b && from.c === to.c && from.d === to.d;
  if (shifted) {
    node.position = to.applyInverse(from.apply(node.position));
    return;
  }
  const wanted = to.invert().append(from).append(localMatrix(node));
  transformOf(node).setFromMatrix(wanted);
  // Pixi leaves the node's `origin` out of that.
  const { tx, ty } = localMatrix(node);
  node.x += wanted.tx - tx;
  node.y += wanted.ty - ty;
}
