import { IGNORE_ATTRIBUTE } from "../../protocol/page-names.ts";
import { Signal } from "../../util/signal.ts";
import { around } from "./patch.ts";

/** Knows the page's shadow roots, which `document` queries do not look into. */
export class ShadowRoots {
  readonly attached = new Signal<ShadowRoot>();
  readonly #roots = new Set<WeakRef<ShadowRoot>>();
  readonly #byHost = new WeakMap<Element, ShadowRoot>();

  constructor() {
    around(Element.prototype, "attachShadow", (call) => {
      const root = call() as ShadowRoot;
      this.#roots.add(new WeakRef(root));
      this.#byHost.set(root.host, root);
      this.attached.emit(root);
      return root;
    });
  }

  /** The document, and each of the game's shadow roots that is in it. */
  trees(): (Document | ShadowRoot)[] {
    const trees: (Document | ShadowRoot)[] = [document];
    for (const reference of this.#roots) {
      const root = reference.deref();
      if (!root) this.#roots.delete(reference);
      else if (document.contains(outermostHost(root)) && !isInIgnoredHost(root)) trees.push(root);
    }
    return trees;
  }

  /** `querySelectorAll` in each of those trees. */
  queryAll<Found extends Element>(selector: string): Found[] {
    return this.trees().flatMap((tree) => [...tree.querySelectorAll<Found>(selector)]);
  }

  /** The element's shadow root, even a closed one. */
  of(host: Element): ShadowRoot | undefined {
    return this.#byHost.get(host);
  }

  ignores(element: Element | null): boolean {
    const tree = element?.getRootNode();
    return tree instanceof ShadowRoot && isInIgnoredHost(tree);
  }

  animations(): Animation[] {
    return this.trees().flatMap((tree) => tree.getAnimations());
  }
}

function outermostHost({ host }: ShadowRoot): Element {
  const tree = host.getRootNode();
  return tree instanceof ShadowRoot ? outermostHost(tree) : host;
}

function isInIgnoredHost(root: ShadowRoot): boolean {
  return outermostHost(root).hasAttribute(IGNORE_ATTRIBUTE);
}

/** Whether it is marked as no part of the game, or is inside such an element of its own tree. */
export function isIgnored(element: Element): boolean {
  return element.closest(`[${IGNORE_ATTRIBUTE}]`) !== null;
}
