import { isIgnored } from "../../platform/shadow-roots.ts";
import { lineageOf, transformOf } from "../../scene/stage-dom.ts";
import { zIndexOf } from "../stacking-order.ts";
import { type CloneContext, type Fix, noteUndrawn } from "./context.ts";
import { pixelsOf } from "./pixels.ts";
import { copyStyle, markStates } from "./styles.ts";

export interface Copy {
  clone: HTMLElement;
  fixes: Fix[];
}

/** A root that is fullscreen matches `:modal`, but stays where it is. */
const TOP_LAYER = ":modal:not(:root), :popover-open";
/** These would load, play or navigate a second time. */
const ACTIVE = 'iframe, object, embed, audio, video, source, link:not([rel~="stylesheet" i]), meta';
const NO_CLIP = "inset(-100000px)";
const SOURCES = ["src", "srcdoc", "data", "href", "http-equiv"];

/** In a document with no window, nothing is constructed and nothing loads. */
let inert: Document | undefined;

/** Copies one node, without its children. */
export function copyOf(node: Node, context: CloneContext): Copy | Node {
  inert ??= document.implementation.createHTMLDocument();
  if (!(node instanceof HTMLElement || node instanceof SVGElement)) return inert.importNode(node);
  const pixels = pixelsOf(node, context);
  const standsIn = pixels && !(node instanceof HTMLCanvasElement);
  const clone = standsIn ? inert.createElement("canvas") : (inert.importNode(node) as HTMLElement);
  const fixes = pixels ? [pixels] : [];
  // No rule would give these their size or place.
  if (standsIn || node instanceof HTMLVideoElement || node.closest(TOP_LAYER))
    copyStyle(getComputedStyle(node), clone);
  if (node.matches(TOP_LAYER) && !isIgnored(node)) fixes.push(moveToTop(node));
  if (node.shadowRoot) (clone.shadowRoot ?? clone.attachShadow({ mode: "open" })).replaceChildren();
  if (node instanceof SVGSVGElement) clone.append(...definitionsFor(node, inert));
  const { sheet } = node as HTMLStyleElement;
  if (sheet ? sheet.disabled : node.localName === "style") clone.setAttribute("media", "not all");
  // Scroll positions are set before the clone gets its fixes.
  clone.style.setProperty("scroll-behavior", "auto", "important");
  if (isMovedGroup(node)) clone.style.setProperty("clip-path", NO_CLIP, "important");
  copyStacking(node, clone);
  markStates(node, clone);
  noteUndrawn(node, context);
  const unwanted = node.matches(ACTIVE) ? SOURCES : [];
  for (const name of clone.getAttributeNames()) {
    const acts = name === "autofocus" || (name.startsWith("on") && name in node);
    if (acts || unwanted.includes(name)) clone.removeAttribute(name);
  }
  return { clone, fixes };
}

/**
 * html2canvas obeys a `z-index` that the browser ignores, as on an element that is not positioned, and
 * does not know everything that makes a stacking context. So the clone states both outright.
 */
function copyStacking(element: Element, { style }: HTMLElement): void {
  const z = zIndexOf(element, getComputedStyle(element));
  if (z === undefined) return;
  style.setProperty("z-index", `${z}`, "important");
  style.setProperty("isolation", "isolate", "important");
}

/**
 * html2canvas draws a translucent, filtered or blended element on a surface of its own. Under a
 * transform it misplaces that surface, which cuts the element off. One with a clip path is drawn directly.
 */
function isMovedGroup(element: Element): boolean {
  const { opacity, filter, mixBlendMode, clipPath, maskImage } = getComputedStyle(element);
  const isGroup = Number(opacity) < 1 || filter !== "none" || mixBlendMode !== "normal";
  if (!isGroup || clipPath !== "none" || maskImage !== "none") return false;
  const moves = (at: Element): boolean => {
    const style = getComputedStyle(at);
    return style.translate !== "none" || style.zoom !== "1" || !transformOf(style).isIdentity;
  };
  return lineageOf(element).some(moves);
}

/** A clone is not in the top layer, so it is put last, over a copy of its backdrop. */
function moveToTop(element: Element): Fix {
  const backdrop = document.createElement("div");
  copyStyle(getComputedStyle(element, "::backdrop"), backdrop);
  return (clone) => {
    // Out of its shadow tree it would lose what is slotted into it.
    if (clone.getRootNode() === clone.ownerDocument)
      clone.ownerDocument.documentElement.append(clone);
    clone.before(backdrop);
    for (const { style } of [backdrop, clone])
      style.setProperty("z-index", "2147483647", "important");
  };
}

/** Each `<svg>` is drawn as an image of its own, so it needs the symbols and paints that it borrows. */
function definitionsFor(svg: SVGSVGElement, owner: Document): Element[] {
  const tree = svg.getRootNode() as Document;
  const borrowed = new Set<Element>([svg]);
  for (const user of borrowed) {
    for (const [, id] of user.outerHTML.matchAll(/(?:href="|url\((?:&quot;|')?)#([^"'&)]+)/g)) {
      const definition = tree.getElementById(`${id}`);
      if (definition instanceof SVGElement && !svg.contains(definition)) borrowed.add(definition);
    }
  }
  borrowed.delete(svg);
  if (borrowed.size === 0) return [];
  const definitions = owner.createElementNS(svg.namespaceURI, "defs");
  definitions.append(...[...borrowed].map((definition) => owner.importNode(definition, true)));
  return [definitions];
}
