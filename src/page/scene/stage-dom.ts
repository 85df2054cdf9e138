import { contains } from "../../common/rect.ts";
import type { Rect } from "../../protocol/image.ts";
import type { Point } from "../../protocol/input/actions.ts";
import { clip, tidyText } from "../../util/text.ts";
import { contentRect } from "../platform/canvases.ts";
import { isIgnored, type ShadowRoots } from "../platform/shadow-roots.ts";
import type { Engines } from "./engines.ts";

/** The way into all of the page's DOM. A `Scene` is one. */
export interface Dom {
  shadowRoots: ShadowRoots;
}

const QUOTED_TEXT = 40;

/** The game's canvas, if the page shows it. A game may keep it out of sight behind a DOM menu. */
export function shownCanvas({ engines }: { engines: Engines }): HTMLCanvasElement | undefined {
  const canvas = engines.canvas();
  return canvas?.offsetWidth && canvas.offsetHeight ? canvas : undefined;
}

/**
 * The part of the viewport from whose top left all points count: the game's canvas, or with none
 * the page's first screenful, which stays in its place however the page is scrolled.
 */
export function gameArea(parts: { engines: Engines }): Rect {
  const canvas = shownCanvas(parts);
  if (canvas) return contentRect(canvas);
  return { x: -scrollX, y: -scrollY, width: innerWidth, height: innerHeight };
}

/** All of the page that can be scrolled to, in the viewport's coordinates. */
export function pageRect(): Rect {
  const { scrollWidth, scrollHeight } = document.scrollingElement ?? document.documentElement;
  const [width, height] = [Math.max(scrollWidth, innerWidth), Math.max(scrollHeight, innerHeight)];
  return { x: -scrollX, y: -scrollY, width, height };
}

/** Whether there is more at this point of the viewport than the page around the canvas. */
export function hasElementAt(
  { shadowRoots }: Dom,
  canvas: Element | undefined,
  client: Point,
): boolean {
  const around = new Set(lineageOf(canvas));
  const isThere = (element: Element): boolean =>
    !around.has(element) &&
    contains(element.getBoundingClientRect(), client) &&
    !isIgnored(element);
  return shadowRoots.queryAll("*").some(isThere);
}

/** Where a point of the game is in the viewport. Scrolls the page if it is outside. */
export function reveal(parts: { engines: Engines }, point: Point): Point {
  const locate = (): Point => {
    const { x, y } = gameArea(parts);
    return { x: x + point.x, y: y + point.y };
  };
  const client = locate();
  if (contains({ x: 0, y: 0, width: innerWidth, height: innerHeight }, client)) return client;
  const distance = (at: number, size: number): number => (at < 0 || at >= size ? at - size / 2 : 0);
  const [left, top] = [distance(client.x, innerWidth), distance(client.y, innerHeight)];
  scrollBy({ left, top, behavior: "instant" });
  return locate();
}

/** The game's topmost element at a point of the viewport, inside shadow roots too. */
export function elementAt({ shadowRoots }: Dom, { x, y }: Point): Element | undefined {
  const trees = shadowRoots.trees();
  let found: Element | undefined;
  for (let tree: Document | ShadowRoot | undefined = document; tree; ) {
    const within: Node = tree;
    const element: Element | undefined = tree
      .elementsFromPoint(x, y)
      .find((each) => each.getRootNode() === within && !isIgnored(each));
    if (!element) break;
    found = element;
    tree = trees.find((root) => "host" in root && root.host === element);
  }
  return found;
}

/** Where keys go. Focus in the editor is not the game's. */
export function focusedElement({ shadowRoots }: Dom): Element {
  let focused = document.activeElement;
  if (!focused || isIgnored(focused)) return document.body ?? document.documentElement;
  for (const tree of shadowRoots.trees()) {
    const inner = tree.activeElement;
    if (inner && lineageOf(inner).includes(focused)) focused = inner;
  }
  return focused;
}

/** The element and its ancestors, innermost first, across shadow roots. */
export function lineageOf(element: Element | undefined): Element[] {
  const lineage: Element[] = [];
  for (let at = element; at; ) {
    lineage.push(at);
    const host: Element | undefined =
      at.parentNode instanceof ShadowRoot ? at.parentNode.host : undefined;
    at = at.assignedSlot ?? at.parentElement ?? host;
  }
  return lineage;
}

/** Its `rotate`, `scale` and `transform` as one matrix. */
export function transformOf({ rotate, scale, transform }: CSSStyleDeclaration): DOMMatrix {
  const [across = 1, down = across] = scale === "none" ? [] : scale.split(" ").map(Number);
  const words = rotate.split(" ");
  const turn =
    words.length === 4 ? `rotate3d(${words})` : `rotate${words.at(-2) ?? ""}(${words.at(-1)})`;
  return new DOMMatrix(rotate === "none" ? "" : turn)
    .scale(across, down)
    .multiply(new DOMMatrix(transform));
}

export function describeElement({ localName, id, classList, textContent }: Element): string {
  const name = id ? `#${id}` : classList[0] ? `.${classList[0]}` : "";
  const isPage = localName === "body" || localName === "html";
  const text = isPage ? "" : clip(tidyText(textContent), QUOTED_TEXT);
  return `the DOM element <${localName}${name}>${text && ` "${text}"`}`;
}
