/**
 * The page's DOM, read through the contract of an engine adapter. Its root is the body.
 *
 * It is no child of the stage, so it changes no path, id or count of an engine's objects. Targets
 * come to it only when the scene has no match: see `search.ts`.
 */

import { contains, pointIn, relativeTo } from "../../../common/rect.ts";
import type { Rect } from "../../../protocol/image.ts";
import type { Point } from "../../../protocol/input/actions.ts";
import { LIMITS } from "../../../protocol/limits.ts";
import { tidyText } from "../../../util/text.ts";
import type { ShadowRoots } from "../../platform/shadow-roots.ts";
import { isIgnored } from "../../platform/shadow-roots.ts";
import type { NodeReader, View } from "../adapter.ts";
import { unclipped } from "../dom-cover.ts";
import type { Engine, EngineView } from "../engine.ts";
import { describeElement, elementAt, lineageOf, pageRect } from "../stage-dom.ts";
import { CONTROLS, isControl } from "./controls.ts";
import { DomNode } from "./node.ts";
import { captionOf, contentBox, hasWords, lineOf, showsWords } from "./words.ts";

/** Its ids come after those of any engine, and before those of tracked objects. */
export const DOM_RANK = 89;
const UNSEEN = "script, style, link, template, noscript";
/** A box with more children than this is a board or a list, and has no text as a whole. */
const MOST_PARTS = 8;

export class DomTree implements EngineView {
  readonly engine: Engine;
  readonly view: View<DomNode>;
  /** Whether an engine on the page has texts of its own, for which the DOM's must not be taken. */
  readonly hasEngineText: () => boolean;
  readonly shadowRoots: ShadowRoots;
  readonly #nodes = new WeakMap<Element, DomNode>();
  readonly #ids = new WeakMap<DomNode, number>();
  #lastId = 0;

  constructor(shadowRoots: ShadowRoots, hasEngineText: () => boolean) {
    this.shadowRoots = shadowRoots;
    this.hasEngineText = hasEngineText;
    this.view = this.#view();
    const nodes = this.#reader();
    this.engine = { name: "DOM", rank: DOM_RANK, nodes, views: [this.view], isStarting: false };
  }

  root(): DomNode | undefined {
    return document.body ? this.nodeOf(document.body) : undefined;
  }

  nodeOf(element: Element): DomNode {
    const node = this.#nodes.get(element) ?? new DomNode(element, () => this.#allWords(element));
    this.#nodes.set(element, node);
    return node;
  }

  /** False for the editor, for scripts and for all that is outside the body. */
  has(element: Element): boolean {
    const isLeftOut = element.matches(UNSEEN) || isIgnored(element);
    return !isLeftOut && lineageOf(element).includes(document.body);
  }

  /** Its own text, or for a small box with none the texts of its children. */
  textOf(element: Element): string | undefined {
    const own = this.#ownText(element);
    if (own !== undefined) return own || undefined;
    const isSmall =
      element !== document.body &&
      element.childElementCount <= MOST_PARTS &&
      tidyText(element.textContent).length <= LIMITS.scene.textLength;
    return (isSmall && showsWords(element) && this.#allWords(element)) || undefined;
  }

  /** A control's caption, or a line of words. Undefined for a box that only holds other boxes. */
  #ownText(element: Element): string | undefined {
    if (element.matches(CONTROLS)) return showsWords(element) ? captionOf(element) : "";
    const shadow = this.shadowRoots.of(element);
    const holder = shadow && hasWords(shadow) ? shadow : element;
    if (!hasWords(holder) && (shadow || ![...element.children].every(isInLine))) return undefined;
    return showsWords(element) ? lineOf(holder, isInLine) : "";
  }

  #allWords(element: Element): string {
    const below = (): string[] => this.#childrenOf(element).map((child) => this.#allWords(child));
    return this.#ownText(element) ?? below().filter(Boolean).join(" ");
  }

  #childrenOf(element: Element): Element[] {
    return [...(this.shadowRoots.of(element)?.children ?? []), ...element.children].filter(
      (child) => !child.matches(UNSEEN) && !isIgnored(child),
    );
  }

  #reader(): NodeReader<DomNode> {
    return {
      isNode: (value) => value instanceof DomNode,
      parent: ({ element }) => {
        const parent = element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;
        return parent && element !== document.body ? this.nodeOf(parent) : undefined;
      },
      children: ({ element }) => this.#childrenOf(element).map((child) => this.nodeOf(child)),
      types: ({ tag }) => [tag],
      isVisible: ({ element }) =>
        element.checkVisibility() || getComputedStyle(element).display === "contents",
      draws: ({ element }) => getComputedStyle(element).visibility === "visible",
      label: ({ element }) => (element === document.body ? undefined : labelOf(element)),
      text: ({ element }) => this.textOf(element),
      textureNames: ({ element }) => imagesOf(element),
      id: (node) => {
        if (!this.#ids.has(node)) this.#ids.set(node, ++this.#lastId);
        return this.#ids.get(node) as number;
      },
      opacity: ({ element }) =>
        lineageOf(element).reduce((all, at) => all * Number(getComputedStyle(at).opacity), 1),
      isInteractive: ({ element }) => isControl(element),
    };
  }

  #view(): View<DomNode> {
    return {
      describe: () => "dom",
      canvas: () => undefined,
      area: pageRect,
      trees: () => [this.root() ?? []].flat(),
      bounds: ({ element }) => relativeTo(boxOf(element), pageRect()),
      clipping: {
        isCutOff: ({ element }, { x, y }) => {
          const page = pageRect();
          const shown = unclipped(element, page);
          return !shown || !contains(shown, pointIn(page, x, y));
        },
      },
      whyMissed: (node, client) => this.#whyMissed(node, client),
    };
  }

  #whyMissed({ element, disabled }: DomNode, client: Point): string | undefined {
    if (disabled) return "It is disabled.";
    const control = lineageOf(element).find(isControl);
    // Otherwise a heading could take the press that is meant for a button which is yet to be drawn.
    if (!control && this.hasEngineText())
      return "It is no control: it has no listener and no hand cursor. Pass force to press it anyway.";
    const top = elementAt(this, client);
    // The browser cannot say what is at a point outside the viewport.
    if (!top || lineageOf(top).includes(element)) return undefined;
    // A caption often lets the pointer through to its button.
    if (control && top === control) return undefined;
    return `It is covered by ${describeElement(top)}, or lets the pointer through to it.`;
  }
}

export function labelOf(element: Element): string | undefined {
  const names = ["data-testid", "id", "aria-label"].map((name) => element.getAttribute(name));
  return [...names, element.classList[0]].find(Boolean) ?? undefined;
}

/** The words inside a field are not what it shows. */
function isInLine(element: Element): boolean {
  const isField = element.matches("input, select, textarea");
  return !isField && getComputedStyle(element).display.startsWith("inline");
}

function boxOf(element: Element): Rect {
  const box = element.getBoundingClientRect();
  return box.width > 0 && box.height > 0 ? box : contentBox(element);
}

function imagesOf(element: Element): string[] {
  const backgrounds = getComputedStyle(element).backgroundImage.matchAll(/url\("(.*?)"\)/g);
  const own = element instanceof HTMLImageElement ? [element.currentSrc] : [];
  return [...own, ...[...backgrounds].map(([, url]) => url as string)].filter(
    (url) => url && !url.startsWith("data:"),
  );
}
