import { contains, overlap } from "../../common/rect.ts";
import type { Rect } from "../../protocol/image.ts";
import { IGNORE_ATTRIBUTE } from "../../protocol/page-names.ts";

const NEARLY_OPAQUE = 0.95;
const SEE_THROUGH_UNLESS = {
  mixBlendMode: "normal",
  maskImage: "none",
  clipPath: "none",
  filter: "none",
} as const;

/**
 * Whether one opaque element, or an opaque `canvas`, lies over all of a part of `below`. `rect` is
 * in the viewport. A box is convex, so one that is over the four corners is over all between them.
 */
export function isUnderDom(below: Element, rect: Rect, canvas?: Element): boolean {
  let covers: Element[] | undefined;
  for (const x of [rect.x + 1, rect.x + rect.width - 1]) {
    for (const y of [rect.y + 1, rect.y + rect.height - 1]) {
      const stack = document.elementsFromPoint(x, y);
      const above = stack.slice(0, Math.max(0, stack.indexOf(below)));
      covers ??= above.filter((cover) => isOpaque(cover, below, cover === canvas));
      // A hit may be on a pseudo-element or on overflow, where the background is not painted.
      covers = covers.filter(
        (cover) => above.includes(cover) && contains(cover.getBoundingClientRect(), { x, y }),
      );
      if (covers.length === 0) return false;
    }
  }
  return true;
}

function isOpaque(element: Element, below: Element, isFilled: boolean): boolean {
  const { backgroundColor, backgroundClip, display } = getComputedStyle(element);
  if (!isFilled && (backgroundClip !== "border-box" || display === "inline")) return false;
  let alpha = isFilled
    ? 1
    : Number(/(?:^rgba\(.*,|\/)\s*([\d.]+)\)$/.exec(backgroundColor)?.[1] ?? 1);
  // What is done to an ancestor of both is done after the one has covered the other.
  for (let at: Element | null = element; at && !at.contains(below); at = at.parentElement) {
    const style = getComputedStyle(at);
    alpha *= Number(style.opacity);
    const isPlain = Object.entries(SEE_THROUGH_UNLESS).every(
      ([name, value]) => Reflect.get(style, name) === value,
    );
    if (alpha < NEARLY_OPAQUE || !isPlain || at.hasAttribute(IGNORE_ATTRIBUTE)) return false;
  }
  return !element.contains(below);
}

/** What is left of `rect` inside the element and the ancestors that cut off their overflow. */
export function unclipped(element: Element, rect: Rect | undefined): Rect | undefined {
  let left = rect;
  let escapes = false;
  for (
    let at: Element | null = element;
    left && at && at !== document.body;
    at = at.parentElement
  ) {
    const { position, overflowX, overflowY, display } = getComputedStyle(at);
    if (escapes && position === "static") continue;
    const clips = overflowX !== "visible" && overflowY !== "visible";
    if (clips && display !== "inline" && display !== "contents" && at !== document.documentElement)
      left = overlap(left, at.getBoundingClientRect());
    if (position === "fixed") break;
    escapes = position === "absolute";
  }
  return left;
}
