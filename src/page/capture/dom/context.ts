import { intersects } from "../../../common/rect.ts";
import type { Rect } from "../../../protocol/image.ts";
import type { ShadowRoots } from "../../platform/shadow-roots.ts";
import { isShown } from "../../scene/dom/words.ts";
import type { CanvasPixels, CanvasReader } from "../canvas-reader.ts";

const UNDRAWN =
  "iframe, object, embed, progress, meter, input:is([type=range], [type=color], [type=file])";

/** What cloning needs to know about the capture that it is for. */
export interface CloneContext {
  shadowRoots: ShadowRoots;
  reader: CanvasReader;
  layers: readonly CanvasPixels[];
  /** The part of the viewport that the image shows. */
  area: Rect;
  /** What the image will lack, by name. */
  missing: Set<string>;
}

/** Work on a clone that must wait until it is in its iframe. */
export type Fix = (clone: HTMLElement) => void | Promise<void>;

export function isInPicture(element: Element, { area }: CloneContext): boolean {
  return intersects(element.getBoundingClientRect(), area) && isShown(element);
}

/** Notes what html2canvas would leave out of `element` silently. */
export function noteUndrawn(element: Element, context: CloneContext): void {
  const what = undrawnIn(element);
  if (what && isInPicture(element, context)) context.missing.add(what);
}

function undrawnIn(element: Element): string | undefined {
  if (element.matches(UNDRAWN)) {
    return element instanceof HTMLInputElement
      ? `<input type=${element.type}>`
      : `<${element.localName}>`;
  }
  const style = getComputedStyle(element);
  if (style.perspective !== "none") return "perspective";
  // The browser's own focus ring is "auto".
  return /^(none|auto)$/.test(style.outlineStyle) ? undefined : "an outline";
}
