import type { Material, Mesh, MeshPhysicalMaterial, Object3D, Texture } from "three";

const NORMAL_BLENDING = 1;
/** The slots that say what an object looks like, ahead of normal maps and the like. */
const PICTURE_SLOTS = ["map", "emissiveMap", "alphaMap", "matcap"];

/** A text of troika-three-text, which is also drei's `Text`. */
export interface TroikaText extends Object3D {
  text: unknown;
  textRenderInfo: { parameters?: { text: string } } | null;
  _needsSync?: boolean;
  _derivedMaterial?: Material;
  _baseMaterial?: Material;
}

export function isTroikaText(node: Object3D): node is TroikaText {
  return "textRenderInfo" in node && "text" in node;
}

export function materialsOf(node: Object3D): Material[] {
  if (!(node as Partial<Mesh>).geometry) return [];
  // A text's getter makes its material, which would draw on the game's `Math.random` for an id.
  const material = isTroikaText(node)
    ? (node._derivedMaterial ?? node._baseMaterial)
    : (node as Mesh).material;
  if (Array.isArray(material)) return material.filter(Boolean);
  return material ? [material] : [];
}

export function isDrawn({ visible, colorWrite }: Material): boolean {
  return visible && colorWrite;
}

export function opacityOf({ transparent, opacity }: Material): number {
  return transparent ? opacity : 1;
}

/** Glass, glows and overlays hide nothing. */
export function isSeeThrough(material: Material): boolean {
  if (!isDrawn(material) || opacityOf(material) < 1) return true;
  const { wireframe, transmission } = material as MeshPhysicalMaterial;
  if (wireframe || transmission > 0 || material.blending > NORMAL_BLENDING) return true;
  const hasOwnAlpha = "isShaderMaterial" in material || "isShadowMaterial" in material;
  return material.transparent && (hasOwnAlpha || !material.depthWrite);
}

export function texturesOf(node: Object3D): Texture[] {
  const textures: Texture[] = [];
  for (const material of materialsOf(node)) {
    const uniforms = Object.values<{ value: unknown }>(Reflect.get(material, "uniforms") ?? {});
    const slots = PICTURE_SLOTS.map((slot) => Reflect.get(material, slot));
    for (const value of slots.concat(uniforms.map((uniform) => uniform?.value)))
      if (value?.isTexture) textures.push(value);
  }
  return textures;
}
