import { Signal } from "../../util/signal.ts";
import { around } from "./patch.ts";

/** Marks an element, such as the editor, that is no part of the game: not timed, not captured. */
export const IGNORE_ATTRIBUTE = "data-sameframe-ignore";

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
      else if (document.contains(outermostHost(root)) && !isIgnored(root)) trees.push(root);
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
    return tree instanceof ShadowRoot && isIgnored(tree);
  }

  animations(): Animation[] {
    return this.trees().flatMap((tree) => tree.getAnimations());
  }
}

function outermostHost({ host }: ShadowRoot): Element {
  const tree = host.getRootNode();
  return tree instanceof ShadowRoot ? outermostHost(tree) : host;
}

function isIgnored(root: ShadowRoot): boolean {
  return outermostHost(root).hasAttribute(IGNORE_ATTRIBUTE);
}
