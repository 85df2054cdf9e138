import type { Object3D, PerspectiveCamera } from "three";
import type { Editing } from "../../page/scene/capabilities.ts";
import { baseOf } from "../prototypes.ts";
import { materialsOf } from "./materials.ts";
import { TYPES } from "./types.ts";
import { ruleFor } from "./value-rules.ts";

const INTERNAL = new Set([
  ...`id uuid type parent children matrixWorld matrixWorldInverse matrixWorldNeedsUpdate
  modelViewMatrix normalMatrix projectionMatrixInverse bindMatrixInverse coordinateSystem
  __r3f`.split(/\s+/),
  ...TYPES.map((type) => `is${type}`),
]);
const LENS = new Set(
  "fov aspect zoom near far left right top bottom filmGauge filmOffset".split(" "),
);
const TURN = ["rotation", "quaternion"] as const;

/** Only these get a new projection, since a game may have given its camera one of its own. */
const refocused = new WeakSet<Object3D>();
const restyled = new WeakSet<Object3D>();

export const editing: Editing<Object3D> = {
  isNodeClass: ({ prototype }) => typeof prototype?.traverseVisible === "function",
  createGroup: (sibling) => Reflect.construct(baseOf(sibling, "traverse").constructor, []),
  setLabel: (node, label) => {
    node.name = label;
  },
  canHoldChildren: () => true,
  append: (node, parent, staysOnScreen) => {
    if (staysOnScreen) parent.attach(node);
    else parent.add(node);
  },
  detach: (node) => void node.parent?.remove(node),
  rememberPlace: (node, _, staysOnScreen) => {
    const { parent } = node;
    const index = parent?.children.indexOf(node) ?? 0;
    const restore = remember(node, staysOnScreen ? ["position", "scale", "matrix", ...TURN] : []);
    return () => {
      node.parent?.remove(node);
      parent?.add(node);
      parent?.children.splice(
        index,
        0,
        ...parent.children.splice(parent.children.indexOf(node), 1),
      );
      restore();
    };
  },
  rememberSideEffects: (node, member) => {
    if ("isCamera" in node && LENS.has(member)) refocused.add(node);
    if (member === "material") restyled.add(node);
    // Each is worked out from the other, which loses whole turns and the last digits.
    return remember(node, TURN.some((name) => name === member) ? TURN : []);
  },
  refresh: (node) => {
    if (refocused.has(node)) (node as Partial<PerspectiveCamera>).updateProjectionMatrix?.();
    // Members such as `transparent` and `side` choose the shader.
    if (restyled.has(node)) for (const material of materialsOf(node)) material.needsUpdate = true;
  },
  isInternal: (member) => INTERNAL.has(member),
  ruleFor,
};

/** The fields are put back directly, so that no change callback runs. */
function remember(node: Object3D, names: readonly (keyof Object3D)[]): () => void {
  const saved = names.map((name) => {
    const part = node[name] as { elements?: number[] };
    return [part, { ...part, ...(part.elements && { elements: [...part.elements] }) }] as const;
  });
  return () => {
    for (const [part, fields] of saved) Object.assign(part, fields);
  };
}
