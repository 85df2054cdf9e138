import type { Rect } from "../../../protocol/image.ts";
import type { Runtime } from "../../runtime.ts";
import { isShown } from "../../scene/dom-controls.ts";
import type { Still } from "../stills.ts";

const UNDRAWN =
  "iframe, object, embed, progress, meter, input:is([type=range], [type=color], [type=file])";

/** What is being captured. */
export interface Subject {
  runtime: Runtime;
  still: Still;
  /** Of the viewport. */
  area: Rect;
  /** What the image will lack, by name. */
  missing: Set<string>;
}

/** Work on a clone that must wait until it is in its iframe. */
export type Fix = (clone: HTMLElement) => void | Promise<void>;

export function isInPicture(element: Element, { area }: Subject): boolean {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  const overlaps =
    right > area.x && bottom > area.y && left < area.x + area.width && top < area.y + area.height;
  return overlaps && isShown(element);
}

/** Notes what html2canvas would leave out of `element` without a word. */
export function noteUndrawn(element: Element, subject: Subject): void {
  const what = undrawnIn(element);
  if (what && isInPicture(element, subject)) subject.missing.add(what);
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
