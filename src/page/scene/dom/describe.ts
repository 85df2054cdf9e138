import { overlap } from "../../../common/rect.ts";
import type { SeenElement } from "../../../protocol/commands/scene.ts";
import type { Rect } from "../../../protocol/image.ts";
import { LIMITS } from "../../../protocol/limits.ts";
import { clip } from "../../../util/text.ts";
import { isUnderDom, unclipped } from "../dom-cover.ts";
import type { Scene } from "../scene.ts";
import { pageRect } from "../stage-dom.ts";
import { CONTROLS, isControl } from "./controls.ts";
import { type DomTree, labelOf } from "./tree.ts";
import { captionOf, contentBox, hasWords, isShown, lineOf, showsWords } from "./words.ts";

/** An element with more in it than this is a board or a screen, even if it listens for presses. */
const MOST_PARTS = 8;

interface Entry {
  element: Element;
  text: string;
  /** In the viewport. */
  box: Rect;
  isButton?: true;
}

/** The page's visible controls and texts, those over the game's `area` first. */
export function describeDom(scene: Scene, area: Rect, limit: number): SeenElement[] {
  const dom = scene.graph.dom as DomTree;
  const seen: SeenElement[] = [];
  const [page, canvas, isAllDom] = [pageRect(), scene.engines.canvas(), scene.isAllDom()];
  const context = (canvas && scene.canvases.contextOf(canvas)) as WebGLRenderingContext | undefined;
  const opaqueCanvas = context?.getContextAttributes?.()?.alpha === false ? canvas : undefined;
  for (const { element, text, box, isButton } of overFirst(entriesOf(dom), area)) {
    const rect = unclipped(element, overlap(box, page));
    if (!rect) continue;
    // Hit tests are slow in a large HUD, and cannot see an element that lets the pointer through.
    const isSolid = getComputedStyle(element).pointerEvents !== "none";
    if (isSolid && isUnderDom(element, rect, opaqueCanvas)) continue;
    const x = Math.round(rect.x + rect.width / 2 - area.x);
    const y = Math.round(rect.y + rect.height / 2 - area.y);
    const client = { x: area.x + x, y: area.y + y };
    const isPressable = isButton && !dom.view.whyMissed?.(dom.nodeOf(element), client);
    const label = isAllDom ? labelOf(element) : undefined;
    seen.push({
      tag: element.localName,
      ...(element.id ? { id: element.id } : label && { label }),
      text: clip(text, LIMITS.scene.textLength),
      x,
      y,
      ...(isPressable && { pressable: true }),
    });
    if (seen.length === limit) break;
  }
  return seen;
}

function* overFirst(entries: Iterable<Entry>, area: Rect): Iterable<Entry> {
  const beside: Entry[] = [];
  for (const entry of entries) {
    if (overlap(entry.box, area)) yield entry;
    else beside.push(entry);
  }
  yield* beside;
}

function* entriesOf({ shadowRoots }: DomTree): Iterable<Entry> {
  /** Their words are in an entry already. */
  const parts = new Set<Element>();
  const takePart = (child: Element): boolean => {
    const isPart = getComputedStyle(child).display === "inline" && !isButton(child);
    if (isPart) parts.add(child);
    return isPart;
  };
  for (const tree of shadowRoots.trees()) {
    if (tree instanceof ShadowRoot && hasWords(tree) && showsWords(tree.host))
      yield { element: tree.host, text: lineOf(tree, takePart), box: contentBox(tree) };
    for (const element of tree.querySelectorAll("*")) {
      if (isShown(element) && isButton(element)) {
        for (const part of element.querySelectorAll("*")) parts.add(part);
        const box = element.getBoundingClientRect();
        yield { element, text: captionOf(element), box, isButton: true };
      } else if (!parts.has(element) && hasWords(element) && showsWords(element)) {
        yield { element, text: lineOf(element, takePart), box: contentBox(element) };
      }
    }
  }
}

function isButton(element: Element): boolean {
  if (element.matches(CONTROLS)) return true;
  if (!isControl(element)) return false;
  const parts = [...element.querySelectorAll("*:not(svg *)")];
  return parts.length <= MOST_PARTS && !parts.some(isControl);
}
