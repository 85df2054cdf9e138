import type { Container } from "pixi.js";
import type { Editing } from "../../../page/scene/capabilities.ts";
import { wholeUpTo } from "../../value-rules.ts";
import { editing as shared } from "../editing.ts";
import { GPU_DATA, ruleFor as sharedRuleFor } from "../value-rules.ts";

const INTERNAL = new Set(
  `transform tempDisplayObjectParent worldAlpha worldVisible isSprite isMask vertexData
  vertexTrimmedData indices uvs pluginName dirty localStyleID canvas context batches batchTint
  batchDirty vertexDirty currentPath state tintValue trackedPointers`.split(/\s+/),
);
const BLEND_MODE = wholeUpTo(29, "a number of BLEND_MODES, such as 0 for normal or 1 for add");
const SCALE_MODE = wholeUpTo(1, "0 for nearest or 1 for linear");

export const editing: Editing<Container> = {
  ...shared,
  isNodeClass: ({ prototype }) => typeof prototype?.displayObjectUpdateTransform === "function",
  setLabel: (node, label) => {
    node.name = label;
  },
  canHoldChildren: (node) => "addChild" in node,
  refresh: (node) => {
    for (let at: Container | null = node; at; at = at.parent) {
      if (!at.cacheAsBitmap) continue;
      at.cacheAsBitmap = false;
      at.cacheAsBitmap = true;
    }
  },
  isInternal: (member, node) => INTERNAL.has(member) || shared.isInternal?.(member, node) === true,
  ruleFor: (node, path, held) => {
    if (path.join() === "blendMode") return BLEND_MODE;
    if (path.includes("baseTexture")) return path.at(-1) === "scaleMode" ? SCALE_MODE : GPU_DATA;
    return sharedRuleFor(node, path, held);
  },
};
