import type { Material, Mesh, Object3D, Texture } from "three";
import type { EngineHost, NodeReader } from "../../page/scene/adapter.ts";

/** Each class sets a flag such as `isMesh`, which a minifier leaves alone. The most specific come first. */
const TYPES = `InstancedMesh SkinnedMesh BatchedMesh Mesh LineSegments LineLoop Line Points Sprite
  Scene Group Bone LOD PerspectiveCamera OrthographicCamera Camera AmbientLight DirectionalLight
  HemisphereLight PointLight RectAreaLight SpotLight Light Object3D`.split(/\s+/);
const TEXTURE_SLOTS = ["map", "emissiveMap", "alphaMap", "matcap"];

export function nodeReader(host: EngineHost<Object3D>): NodeReader<Object3D> {
  return {
    isNode: (value) => (value as Partial<Object3D>).isObject3D === true && "children" in value,
    parent: (node) => node.parent,
    children: (node) => node.children,
    types: (node) => TYPES.filter((type) => Reflect.get(node, `is${type}`) === true),
    isVisible: (node) => node.visible,
    draws: (node) => materialsOf(node).some(({ visible, colorWrite }) => visible && colorWrite),
    label: ({ name }) => (typeof name === "string" && name) || undefined,
    // three.js has no text objects. The usual add-on, troika-three-text, is a mesh with these two.
    text: (node) => ("textRenderInfo" in node && "text" in node ? `${node.text}` : undefined),
    textureNames: (node) => texturesOf(node).flatMap(namesOf),
    mayShowText: (node, text) =>
      (node as Partial<Mesh>).geometry?.type === "TextGeometry" ||
      texturesOf(node).some(({ image }) => host.paintedText.mayHold(image, text)),
    id: (node) => node.id,
    opacity: (node) => {
      const opacities = materialsOf(node).map((each) => (each.transparent ? each.opacity : 1));
      return opacities.length > 0 ? Math.max(...opacities) : 1;
    },
  };
}

export function materialsOf(node: Object3D): Material[] {
  const { geometry, material } = node as Partial<Mesh>;
  return geometry && material ? [material].flat() : [];
}

function texturesOf(node: Object3D): Texture[] {
  return materialsOf(node).flatMap((material) => {
    const uniforms = Object.values<{ value: unknown }>(Reflect.get(material, "uniforms") ?? {});
    const values = [
      ...TEXTURE_SLOTS.map((slot) => Reflect.get(material, slot)),
      ...uniforms.map((uniform) => uniform?.value),
    ];
    return values.filter((value) => value?.isTexture);
  });
}

function namesOf({ name, image }: Texture): string[] {
  const url = (image as Partial<HTMLImageElement> | null)?.src;
  return [name, url].filter(
    (each): each is string => Boolean(each) && !/^(data|blob):/.test(`${each}`),
  );
}
