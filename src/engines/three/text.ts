/** three.js has no text objects. troika's can be read, and the other ways to show text cannot. */
import type { Mesh, Object3D, Scene, Texture } from "three";
import type { EngineHost } from "../../page/scene/adapter.ts";
import { isTroikaText, texturesOf } from "./materials.ts";
import { passesIn } from "./passes.ts";

/** A new text is laid out in a worker, and the old one shows until then. */
export function textOf(node: Object3D): string | undefined {
  if (!isTroikaText(node)) return undefined;
  return node.textRenderInfo?.parameters?.text ?? `${node.text}`;
}

export function mayShowText(
  host: EngineHost<Object3D>,
  node: Object3D,
  text: string,
  visited = new Set<Object3D>(),
): boolean {
  if (mayBeLettering(node)) return true;
  const { background } = node as Partial<Scene>;
  const textures = texturesOf(node).concat(
    "isTexture" in Object(background) ? (background as Texture) : [],
  );
  return textures.some((texture) => {
    if (host.paintedText.mayHold(texture.image, text)) return true;
    // A screen in the game's world shows a scene that is in no tree.
    const inner = passesIn(texture).map(({ root }) => root);
    for (const part of inner) {
      if (visited.has(part) || !part.visible) continue;
      visited.add(part);
      if (textOf(part) || mayShowText(host, part, text, visited)) return true;
      for (const child of part.children) inner.push(child);
    }
    return false;
  });
}

/** A font gives its letters as a list of shapes, and a bitmap font draws from an atlas of distances. */
function mayBeLettering(node: Object3D): boolean {
  const { geometry } = node as Partial<Mesh>;
  if (!geometry) return false;
  // troika's `BatchedText` draws texts that need not be in the scene.
  if (isTroikaText(node)) return "_members" in node;
  const { shapes } = Reflect.get(geometry, "parameters") ?? {};
  if (geometry.type === "TextGeometry" || Array.isArray(shapes)) return true;
  const { uniforms = {}, defines = {} } = Object((node as Mesh).material);
  const names = Object.keys({ ...uniforms, ...defines, ...geometry.attributes });
  return "visibleGlyphs" in geometry || names.some((name) => /sdf|glyph|font|pxrange/i.test(name));
}
