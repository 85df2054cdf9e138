/** What three.js's own members take. Anything else would throw in the next render, or blank it. */

import type { InstancedMesh, Object3D } from "three";
import type { ValueRule } from "../../page/scene/capabilities.ts";
import {
  between,
  clearable,
  FINITE,
  oneOf,
  type Rules,
  sameKindAs,
  TEXT,
  wholeUpTo,
} from "../value-rules.ts";
import { isTroikaText } from "./materials.ts";

const POSITIVE: ValueRule = {
  expected: "a number above 0",
  accepts: (value) => Number.isFinite(value) && Number(value) > 0,
};
const FIXED: ValueRule = { expected: "no new value, except from code", accepts: () => false };
const COLOUR: ValueRule = {
  expected: 'an object such as {"r": 1, "g": 0.5, "b": 0}',
  accepts: () => false,
};

/** The members of a node that are three.js's, all the way down. */
const OWN = new Set(
  `position rotation quaternion scale up matrix layers renderOrder visible frustumCulled castShadow
  receiveShadow material geometry morphTargetInfluences skeleton instanceMatrix instanceColor
  customDepthMaterial customDistanceMaterial`.split(/\s+/),
);
/** The same for some types only. On any other, such a name is the game's. */
const OWN_BY_TYPE = Object.entries({
  isScene: "background environment fog overrideMaterial",
  isCamera: "fov aspect zoom near far left right top bottom view projectionMatrix",
  isLight: "color groundColor intensity distance decay angle penumbra shadow target map",
  isSprite: "center",
});
const BY_PATH: Rules = {
  "rotation.order": oneOf("XYZ YXZ ZXY ZYX YZX XZY"),
  "material.opacity": between(0, 1),
  "material.side": wholeUpTo(2),
  "material.blending": wholeUpTo(5),
  "material.depthFunc": wholeUpTo(7),
  fov: between(0.01, 179.99),
  aspect: POSITIVE,
  zoom: POSITIVE,
};
/** What picks a shader, sizes a buffer or is passed to the GPU as a code. */
const STRUCTURAL =
  /^(is[A-Z]\w*|type|uuid|id|version|itemSize|array|format|internalFormat|mapping|channel|\w+Shader|\w*[cC]olorSpace|encoding|precision|glslVersion|combine|wrap[STR]|m(in|ag)Filter)$/;

export function ruleFor(
  node: Object3D,
  path: readonly string[],
  held: unknown,
): ValueRule | undefined {
  const [first = ""] = path;
  const last = path.at(-1) as string;
  if (path.join() === "name") return TEXT;
  if (path.join() === "count" && "isInstancedMesh" in node)
    return wholeUpTo((node as InstancedMesh).instanceMatrix.count);
  if (path.join() === "fontSize" && isTroikaText(node)) return POSITIVE;
  if (!isOwn(node, first) || path.includes("userData")) return undefined;

  const known = BY_PATH[path.filter((name) => !/^\d+$/.test(name)).join(".")];
  if (known) return known;
  if (STRUCTURAL.test(last)) return FIXED;
  if (Array.isArray(held)) return held.every(Number.isFinite) ? numbers(held.length) : FIXED;
  const { isTexture, isColor, isFog, isFogExp2 } = Object(held);
  if (isTexture) return clearable("a texture");
  if (isFog || isFogExp2) return clearable("a fog");
  if (isColor) return COLOUR;
  if (held === undefined) return FIXED;
  // A geometry draws all of itself with a count of Infinity.
  return held === Infinity ? between(0, Infinity) : sameKindAs(held, "three.js");
}

function isOwn(node: Object3D, member: string): boolean {
  if (OWN.has(member)) return true;
  return OWN_BY_TYPE.some(([flag, names]) => flag in node && names.split(" ").includes(member));
}

function numbers(length: number): ValueRule {
  return {
    expected: `a list of ${length} finite numbers`,
    accepts: (value) =>
      Array.isArray(value) && value.length === length && value.every(FINITE.accepts),
  };
}
