import { IGNORE_ATTRIBUTE } from "../../../protocol/page-names.ts";
import type { CloneContext, Fix } from "./context.ts";
import { type Copy, copyOf } from "./copies.ts";
import { fixStyles, freezeAnimations } from "./styles.ts";

/** The attribute that holds the index of the fixes that a cloned element needs. */
const MARK = "data-sameframe-clone";
/** html2canvas rebuilds these by its own rules, and loses their selectors or their content. */
const SHOWN_AS_DIV = /-|^(SLOT|VIDEO)$/;

/**
 * Has html2canvas clone the page as it looks now, without the game's knowing. Left alone, it would run
 * custom elements' constructors and inline handlers again, and take a 2D context on every canvas.
 */
export class Cloning {
  readonly #context: CloneContext;
  readonly #fixes: Fix[][] = [];
  /** html2canvas does not wait for what a linked sheet imports, and until then none of it applies. */
  readonly #sheetLoads = new Map<Element, Promise<unknown>>();

  constructor(context: CloneContext) {
    this.#context = context;
  }

  /** The library has no hook for making a clone, so the DOM's own methods stand in for one. */
  during<Result>(clone: () => Result): Result {
    const { shadowRoots } = this.#context;
    const trees = shadowRoots.trees();
    const closed = new Map(trees.map((tree) => [(tree as ShadowRoot).host, tree]));
    const animated = freezeAnimations(shadowRoots.animations());
    const copy = (node: Node): Node => {
      const made = copyOf(node, this.#context);
      if (made instanceof Node) return made;
      if (node instanceof HTMLLinkElement && node.sheet?.disabled === false)
        this.#sheetLoads.set(made.clone, loadOf(made.clone));
      return this.#marked(made, animated.get(node as Element));
    };
    const restorers = [
      replace<Node>(Node.prototype, "cloneNode", copy),
      replace(HTMLCanvasElement.prototype, "getContext", () => null),
      replace<Element>(Element.prototype, "tagName", (_, name) =>
        SHOWN_AS_DIV.test(`${name}`) ? "DIV" : name,
      ),
      replace<Element>(Element.prototype, "shadowRoot", (host, open) =>
        host.hasAttribute(IGNORE_ATTRIBUTE) ? null : (open ?? closed.get(host) ?? null),
      ),
    ];
    try {
      return clone();
    } finally {
      for (const restore of restorers) restore();
    }
  }

  /** Call it once the clone is in its iframe. */
  async applyFixes(clone: Document): Promise<void> {
    for (const [link, load] of this.#sheetLoads) if (link.isConnected) await load;
    const trees = treesIn(clone);
    fixStyles(clone, trees);
    for (const element of trees.flatMap((tree) => [...tree.querySelectorAll(`[${MARK}]`)])) {
      for (const fix of this.#fixes[Number(element.getAttribute(MARK))] ?? []) {
        await fix(element as HTMLElement);
      }
    }
    // With no scroll bars the clone would be wider than the page.
    clone.defaultView?.frameElement?.removeAttribute("scrolling");
    // Layout is what starts a font's load.
    clone.documentElement.getBoundingClientRect();
    await clone.fonts.ready;
  }

  #marked({ clone, fixes }: Copy, more: Fix[] = []): Element {
    const all = [...fixes, ...more];
    if (all.length > 0) clone.setAttribute(MARK, `${this.#fixes.push(all) - 1}`);
    return clone;
  }
}

/** Replaces a method, or what a getter gives. Returns the function that undoes it. */
function replace<This>(
  owner: object,
  name: string,
  replacement: (self: This, got?: unknown) => unknown,
): () => void {
  const original = Object.getOwnPropertyDescriptor(owner, name) as PropertyDescriptor;
  function replaced(this: This): unknown {
    return replacement(this, original.get?.call(this));
  }
  Object.defineProperty(owner, name, original.get ? { get: replaced } : { value: replaced });
  return () => Object.defineProperty(owner, name, original);
}

function loadOf(link: Element): Promise<unknown> {
  return new Promise((done) => {
    for (const type of ["load", "error"]) link.addEventListener(type, done);
  });
}

function treesIn(tree: Document | ShadowRoot): (Document | ShadowRoot)[] {
  const hosts = [...tree.querySelectorAll("*")];
  return [tree, ...hosts.flatMap(({ shadowRoot }) => (shadowRoot ? treesIn(shadowRoot) : []))];
}
