import { around, aroundSetter } from "../../../platform/patch.ts";
import type { SourceHost } from "../../source.ts";

const URL_ATTRIBUTES = ["src", "srcset"];

/** An image's `load` or `error` event is kept from the game's listeners, and sent again in its turn. */
export function imageLoads({ loads, roots }: SourceHost): void {
  /** For each image that is loading, how to end that load. */
  const loading = new WeakMap<EventTarget, (event?: Event) => void>();
  function watch(image: HTMLImageElement): void {
    loading.get(image)?.();
    if (!(image.getAttribute("src") || image.srcset) || image.loading === "lazy") return;
    const end = loads.begin(["the image", image.src || image.srcset]);
    const listening = new AbortController();
    const finish = (event?: Event): void => {
      listening.abort();
      loading.delete(image);
      // One that has moved to another document is html2canvas's, which may be holding the game.
      const kept = image.ownerDocument === document ? event : undefined;
      kept?.stopImmediatePropagation();
      end(() => kept && image.dispatchEvent(new Event(kept.type)));
    };
    loading.set(image, finish);
    for (const type of ["load", "error"])
      image.addEventListener(type, finish, { capture: true, signal: listening.signal });
  }

  // Capturing listeners above an image would hear its event before it is kept, and then again.
  function keepFirst(tree: EventTarget): void {
    for (const type of ["load", "error"])
      tree.addEventListener(type, (event) => loading.get(event.target ?? tree)?.(event), true);
  }
  for (const tree of [window, document]) keepFirst(tree);
  roots.attached.on(keepFirst);

  for (const name of URL_ATTRIBUTES) {
    aroundSetter<HTMLImageElement>(HTMLImageElement.prototype, name, (set, image) => {
      set();
      watch(image);
    });
  }
  for (const name of ["setAttribute", "removeAttribute"]) {
    around(Element.prototype, name, (call, element, [attribute]) => {
      call();
      if (element instanceof HTMLImageElement && URL_ATTRIBUTES.includes(String(attribute)))
        watch(element);
    });
  }
}
