/** What Phaser's own members take. Phaser checks nothing on a write, and throws or spins on a later frame. */
import type { ValueRule } from "../../page/scene/capabilities.ts";
import { between, clearable, FINITE, oneOf, type Rules, sameKindAs, TEXT } from "../value-rules.ts";
import { isGame, isGameObject, typesOf } from "./kinds.ts";
import type { PhaserNode } from "./types.ts";

const words = (list: string): Set<string> => new Set(list.split(/\s+/));
const each = (list: string, rule: ValueRule): Rules =>
  Object.fromEntries([...words(list)].map((name) => [name, rule]));

const OBJECT_INTERNALS = words(`scene displayList parentContainer renderFlags tabIndex ignoreDestroy
  list exclusive position first last next previous localTransform tempTransformMatrix systems events
  sortChildrenFlag renderer canvas context pipeline defaultPipeline pipelineData hasPostPipeline
  postPipelines postPipelineData preFX postFX customRenderNodes defaultRenderNodes renderNodeData
  filterCamera commandBuffer pathData pathIndexes fontData splitRegExp hasTransformComponent
  _events _eventsCount _alpha _alphaTL _alphaTR _alphaBL _alphaBR _blendMode _depth _displayOriginX
  _displayOriginY _originComponent _sizeComponent _rotation _scaleX _scaleY _visible _crop _sortKey
  _sysEvents`);
const SCENE_INTERNALS = words(
  "sys game renderer plugins cache textures events add make children load",
);

/** Members that hold an object of Phaser's. */
const OBJECT_PARTS = words(
  "input body anims style padding geom filters mask layer tilemap tileset",
);
const SCENE_PARTS = words(
  "anims cameras input lights matter physics scale scene sound time tweens",
);

/** WebGL cannot make a texture much larger than this. */
const TEXTURE_SIZE = 4096;
const FIXED: ValueRule = {
  expected: "only what Phaser puts there; call its method, such as setTexture, with eval",
  accepts: () => false,
};
const BLEND_MODE: ValueRule = {
  expected: "a whole number from -1 to 17",
  accepts: (value) => Number.isInteger(value) && between(-1, 17).accepts(value),
};
const FONT_SIZE: ValueRule = {
  expected: "a size from 1 to 999 with its unit, such as 24px",
  accepts: (value) => typeof value === "string" && /^[1-9]\d{0,2}(\.\d+)?(px|pt)$/.test(value),
};

/** By type, for an object's own members. */
const OWN: Record<string, Rules> = {
  GameObject: {
    ...each("x y width height originX originY scrollFactorX scrollFactorY cameraFilter", FINITE),
    ...each("texture frame", FIXED),
    blendMode: BLEND_MODE,
    mask: clearable("a mask"),
    data: clearable("a DataManager"),
  },
  Text: { text: TEXT, ...each("lineSpacing letterSpacing", between(-TEXTURE_SIZE, TEXTURE_SIZE)) },
  BitmapText: { text: TEXT },
  TileSprite: each("width height", between(1, TEXTURE_SIZE)),
  Shape: {
    ...each("radius innerRadius outerRadius", between(0, 1e6)),
    ...each("smoothness points", between(3, 1000)),
    ...each("cellWidth cellHeight", between(1, 1e6)),
    iterations: between(0.001, 1),
  },
};

/** By the end of the path, for the members of Phaser's parts. */
const IN_PARTS: Rules = {
  "style.fontSize": FONT_SIZE,
  "style.align": oneOf("left center right justify"),
  "style.resolution": between(0.1, 16),
  ...each(
    "style.fixedWidth style.fixedHeight style.strokeThickness style.wordWrapWidth",
    between(0, TEXTURE_SIZE),
  ),
  ...each("padding.left padding.right padding.top padding.bottom", between(0, TEXTURE_SIZE)),
  // The physics steps until it has caught up, which at 0 is never.
  "world.timeScale": between(0.01, 1e6),
};

export function isInternal(member: string, node: PhaserNode): boolean {
  if (isGame(node) || !(isGameObject(node) ? OBJECT_INTERNALS : SCENE_INTERNALS).has(member))
    return false;
  // On any other object, a field of one of these names is the game's own.
  const ofLists = /^(list|exclusive|position|first|last|next|previous|systems|events)$/;
  return !isGameObject(node) || !ofLists.test(member) || "getFirst" in node;
}

export function ruleFor(
  node: PhaserNode,
  path: readonly string[],
  held: unknown,
): ValueRule | undefined {
  const [first = ""] = path;
  // What the game has stored in the registry or with `setData` is its own.
  if (path.length > 2 && ["registry", "data"].includes(first)) return undefined;
  const owners = typesOf(node).map((type) => OWN[type] ?? {});
  const own = owners.find((rules) => Object.hasOwn(rules, first))?.[first];
  if (own === FIXED || (own && path.length === 1)) return own;
  if (!isGame(node) && !(isGameObject(node) ? OBJECT_PARTS : SCENE_PARTS).has(first))
    return undefined;
  const end = path.slice(-2).join(".");
  if (Object.hasOwn(IN_PARTS, end)) return IN_PARTS[end];
  return Array.isArray(held) ? FIXED : sameKindAs(held, "Phaser");
}
