import type { SeenElement } from "../../protocol/commands/scene.ts";
import type { Rect } from "../../protocol/image.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { clip, tidyText } from "../../util/text.ts";
import { CONTROLS, captionOf, isReached, isShown } from "./dom-controls.ts";
import { isUnderDom, overlap, unclipped } from "./dom-cover.ts";
import type { Scene } from "./scene.ts";
import { isIgnored, lineageOf, pageRect } from "./stage-dom.ts";

interface Entry {
  element: Element;
  text: string;
  /** In the viewport. */
  box: Rect;
}

/** The page's visible controls and texts, those over the canvas first. `area` is the canvas's. */
export function describeDom(
  scene: Scene,
  canvas: HTMLCanvasElement,
  area: Rect,
  limit: number,
): SeenElement[] {
  const seen: SeenElement[] = [];
  const page = pageRect();
  const context = scene.canvases.contextOf(canvas) as WebGLRenderingContext | undefined;
  const opaqueCanvas = context?.getContextAttributes?.()?.alpha === false ? canvas : undefined;
  for (const { element, text, box } of overFirst(entriesOf(scene), area)) {
    const rect = unclipped(element, overlap(box, page));
    if (!rect) continue;
    // Hit tests are slow in a large HUD, and cannot see an element that lets the pointer through.
    const isSolid = getComputedStyle(element).pointerEvents !== "none";
    if (isSolid && isUnderDom(element, rect, opaqueCanvas)) continue;
    const x = Math.round(rect.x + rect.width / 2 - area.x);
    const y = Math.round(rect.y + rect.height / 2 - area.y);
    const isPressable =
      element.matches(CONTROLS) && isReached(scene, element, { x: area.x + x, y: area.y + y });
    seen.push({
      tag: element.localName,
      id: element.id || undefined,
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

function* entriesOf({ shadowRoots }: Scene): Iterable<Entry> {
  const merged = new Set<Element>();
  for (const tree of shadowRoots.trees()) {
    if ("host" in tree && hasWords(tree) && showsWords(tree.host))
      yield { element: tree.host, text: tidyText(lineOf(tree, merged)), box: textRect(tree) };
    for (const element of tree.querySelectorAll("*")) {
      const isControl = element.matches(CONTROLS);
      if (!isControl && (merged.has(element) || !hasWords(element) || element.closest(CONTROLS)))
        continue;
      if (!(isControl ? isShown(element) : showsWords(element))) continue;
      const text = isControl ? captionOf(element) : tidyText(lineOf(element, merged));
      const box = isControl ? element.getBoundingClientRect() : textRect(element);
      yield { element, text, box };
    }
  }
}

/** An element with `display: contents` has no box, and its words show in the nearest one around it. */
function showsWords(element: Element): boolean {
  if (isShown(element)) return true;
  const hasBox = (at: Element): boolean => getComputedStyle(at).display !== "contents";
  if (hasBox(element) || isIgnored(element) || getComputedStyle(element).visibility !== "visible")
    return false;
  const box = lineageOf(element).find(hasBox);
  return box !== undefined && isShown(box);
}

function hasWords({ firstChild }: Node): boolean {
  for (let node = firstChild; node; node = node.nextSibling) {
    if (node instanceof Text && node.data.trim()) return true;
  }
  return false;
}

/** Its own words and those of its inline parts, as in `Gold <b>100</b>`. The parts go into `merged`. */
function lineOf({ childNodes }: Node, merged: Set<Element>): string {
  const wordsOf = (node: Node): string => {
    if (!(node instanceof Element)) return node instanceof Text ? node.data : "";
    const isPart =
      !node.matches(`br, ${CONTROLS}`) &&
      isShown(node) &&
      getComputedStyle(node).display === "inline";
    if (!isPart) return " ";
    merged.add(node);
    return lineOf(node, merged);
  };
  return [...childNodes].map(wordsOf).join("");
}

/** A block is often far wider than its words. */
function textRect(holder: Node): Rect {
  const range = document.createRange();
  range.selectNodeContents(holder);
  return range.getBoundingClientRect();
}
