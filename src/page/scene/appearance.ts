import { contains, pointIn } from "../../common/rect.ts";
import type { Rect } from "../../protocol/image.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { clip } from "../../util/text.ts";
import type { SceneNode } from "./adapter.ts";
import type { SceneGraph } from "./graph.ts";
import { shortTextureName } from "./texture-names.ts";

/** What is fainter than this is left out of a description. */
export const FAINTEST = 0.05;
/** An object with more parts than this is a screen, and its texts are not its caption. */
const MOST_PARTS = 16;
/** A part that takes up more of the background than this is its shadow or its gloss, not an icon. */
const ICON_SHARE = 0.8;
/** What spans this much of the canvas both ways is a panel, and what lies on it is no part of it. */
const PANEL_SPAN = 0.5;

/** What a player knows a control by. */
export interface Appearance {
  text?: string;
  texture?: string;
  /** The texts that make up its caption. */
  written: SceneNode[];
  /** The part that shows `texture`: its icon if it has one, or else its background. */
  image?: SceneNode;
}

export function appearanceOf(graph: SceneGraph, node: SceneNode): Appearance {
  const shown = partsOf(graph, node).filter((part) => graph.worldAlpha(part) >= FAINTEST);
  const written = shown.filter((part) => graph.text(part)?.trim());
  // A shadow or an outline is often a second copy of the text.
  const caption = [...new Set(written.map((part) => graph.text(part)))].join(" ");
  const images = shown.filter((part) => graph.textureNames(part)[0]);
  const image = images.length > 1 ? iconOf(graph, images, caption !== "") : images[0];
  return {
    text: clip(caption, LIMITS.scene.textLength) || undefined,
    texture: image && shortTextureName(graph.textureNames(image)[0] as string),
    // What a cut caption leaves out must still be read, among the texts.
    written: caption.length <= LIMITS.scene.textLength ? written : [],
    image,
  };
}

/** An unseen hit area looks like its parent. */
function partsOf(graph: SceneGraph, node: SceneNode): SceneNode[] {
  if (node === graph.stage()) return [];
  const parent = graph.parent(node);
  const unseen = graph.worldAlpha(node) < FAINTEST && parent && parent !== graph.stage();
  const parts = [unseen ? parent : node];
  for (const part of parts) {
    if (graph.childAt(part, MOST_PARTS - parts.length)) return lyingOn(graph, node);
    const children = graph.isVisible(part) ? graph.children(part) : [];
    parts.push(...children.filter((child) => child === node || !graph.isInteractive(child)));
  }
  return parts.length > 1 ? parts : [node, ...lyingOn(graph, node)];
}

/** Without containers, a button is an image and then, as its next siblings, what is drawn on it. */
function lyingOn(graph: SceneGraph, node: SceneNode): SceneNode[] {
  const parent = graph.parent(node);
  if (!parent || !graph.isInteractive(node) || graph.childAt(node, 0)) return [];
  const box = graph.bounds(node);
  if (graph.text(node) !== undefined || Math.min(box.width, box.height) >= PANEL_SPAN) return [];
  const parts: SceneNode[] = [];
  for (let index = graph.indexOf(node) + 1; parts.length < MOST_PARTS; index++) {
    const next = graph.childAt(parent, index);
    if (!next || graph.isInteractive(next) || graph.childAt(next, 0)) break;
    const own = graph.bounds(next);
    if (areaOf(own) > areaOf(box) || !holdsCentre(box, own)) break;
    parts.push(next);
  }
  return parts;
}

/** An icon is in the middle, unless it stands beside a caption. A badge in a corner is none. */
function iconOf(
  graph: SceneGraph,
  images: SceneNode[],
  hasCaption: boolean,
): SceneNode | undefined {
  const bySize = images
    .map((node) => ({ node, box: graph.bounds(node) }))
    .sort((a, b) => areaOf(b.box) - areaOf(a.box));
  const { node: background, box: whole } = bySize[0] as (typeof bySize)[number];
  const small = bySize.filter(({ box }) => areaOf(box) < areaOf(whole) * ICON_SHARE);
  const icon = hasCaption ? small.at(-1) : small.findLast(({ box }) => holdsCentre(box, whole));
  // Parts of one size are layers of one picture, and the front one tells most.
  const layers = images.filter((node) => !small.some((part) => part.node === node));
  return icon?.node ?? layers.at(-1) ?? background;
}

function areaOf({ width, height }: Rect): number {
  return width * height;
}

function holdsCentre(outer: Rect, inner: Rect): boolean {
  return contains(outer, pointIn(inner, 0.5, 0.5));
}
