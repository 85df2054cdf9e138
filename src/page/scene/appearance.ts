import { LIMITS } from "../../protocol/limits.ts";
import { clip } from "../../util/text.ts";
import type { SceneNode } from "./adapter.ts";
import type { SceneGraph } from "./graph.ts";
import { shortTextureName } from "./texture-names.ts";

/** What is fainter than this is left out of a description. */
export const FAINTEST = 0.05;
/** An object with more parts than this is a screen, and its texts are not its caption. */
const MOST_PARTS = 16;

/**
 * The caption and the main texture of a control. An unseen hit area looks like its parent. The texts
 * that the caption takes up are added to `captions`.
 */
export function appearanceOf(
  graph: SceneGraph,
  node: SceneNode,
  captions: Set<SceneNode>,
): { text?: string; texture?: string } {
  if (node === graph.stage()) return {};
  const parent = graph.parent(node);
  const unseen = graph.worldAlpha(node) < FAINTEST && parent && parent !== graph.stage();
  const parts = [unseen ? parent : node];
  for (const part of parts) {
    if (graph.childAt(part, MOST_PARTS - parts.length)) return {};
    const children = graph.children(part);
    parts.push(...children.filter((child) => child === node || !graph.isInteractive(child)));
  }
  const shown = parts.filter((part) => graph.worldAlpha(part) >= FAINTEST);
  const written = shown.filter((part) => graph.text(part)?.trim());
  const caption = written.map((part) => graph.text(part)).join(" ");
  // What a cut caption leaves out must still be read, among the texts.
  if (caption.length <= LIMITS.scene.textLength) for (const part of written) captions.add(part);
  const sizeOf = (part: SceneNode): number => graph.bounds(part).width * graph.bounds(part).height;
  const [largest] = shown
    .filter((part) => graph.textureNames(part)[0])
    .sort((a, b) => sizeOf(b) - sizeOf(a));
  const texture = largest && graph.textureNames(largest)[0];
  return {
    text: clip(caption, LIMITS.scene.textLength) || undefined,
    texture: texture && shortTextureName(texture),
  };
}
