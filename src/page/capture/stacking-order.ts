/**
 * Which of two elements the browser paints first. It cannot be asked: a hit test skips what lets the
 * pointer through, as upper canvases often do, and sees nothing outside the viewport. So this follows
 * the rules of CSS: each stacking context is painted whole, and inside one, `z-index` comes first,
 * then being positioned, then the order of the document.
 */
import { lineageOf } from "../scene/stage-dom.ts";

/** An element has a stacking context of its own if any of these is not `none`. */
const EFFECTS = [
  ...["transform", "translate", "rotate", "scale", "perspective"],
  ...["filter", "backdrop-filter", "clip-path", "mask-image"],
];

/** An element's place inside the stacking context around it. */
interface Place {
  element: Element;
  z: number;
  isPositioned: boolean;
}

/** For `sort`: from the back to the front. */
export function byStackingOrder(a: Element, b: Element): number {
  const theirs = placesOf(b);
  for (const [depth, mine] of placesOf(a).entries()) {
    const other = theirs[depth];
    if (!other || mine.element === other.element) continue;
    const order = mine.z - other.z || Number(mine.isPositioned) - Number(other.isPositioned);
    return order || byDocumentOrder(mine.element, other.element);
  }
  return byDocumentOrder(a, b);
}

/** Its place in each stacking context, from the page's own inwards. */
function placesOf(element: Element): Place[] {
  let places: Place[] = [];
  let last: Place = { element, z: 0, isPositioned: false };
  for (const at of lineageOf(element).reverse().slice(1)) {
    const style = getComputedStyle(at);
    const z = zIndexOf(at, style);
    if (at.matches(":modal, :popover-open")) {
      places = [{ element: at, z: Number.MAX_SAFE_INTEGER, isPositioned: true }];
      last = { element, z: 0, isPositioned: false };
    } else if (z !== undefined) {
      places.push({ element: at, z, isPositioned: true });
      last = { element, z: 0, isPositioned: false };
    } else if (style.position !== "static") {
      last = { element: at, z: 0, isPositioned: true };
    }
  }
  return [...places, last];
}

/** Undefined if it makes no stacking context. */
export function zIndexOf(
  { parentElement }: Element,
  style: CSSStyleDeclaration,
): number | undefined {
  const isItem = (): boolean =>
    parentElement !== null && /flex|grid/.test(getComputedStyle(parentElement).display);
  if (style.zIndex !== "auto" && (style.position !== "static" || isItem()))
    return Number(style.zIndex);
  const makesContext =
    /fixed|sticky/.test(style.position) ||
    Number(style.opacity) < 1 ||
    style.mixBlendMode !== "normal" ||
    style.isolation === "isolate" ||
    /layout|paint|strict|content/.test(style.contain) ||
    /transform|opacity|filter/.test(style.willChange) ||
    EFFECTS.some((name) => (style.getPropertyValue(name) || "none") !== "none");
  return makesContext ? 0 : undefined;
}

/** Across shadow roots too. */
function byDocumentOrder(a: Element, b: Element): number {
  const [mine, theirs] = [lineageOf(a).reverse(), lineageOf(b).reverse()];
  const fork = mine.findIndex((element, depth) => element !== theirs[depth]);
  const [own, other] = [mine[fork], theirs[fork]];
  if (!own || !other) return mine.length - theirs.length;
  return own.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;
}
