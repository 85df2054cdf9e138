import { around } from "../platform/patch.ts";
import type { Pointer } from "./pointer.ts";

/** The browser knows nothing of a script's pointers, and throws when asked to capture one. */
export function emulatePointerCapture(find: (id: unknown) => Pointer | undefined): void {
  around<Element>(Element.prototype, "setPointerCapture", (call, element, [id]) => {
    const pointer = find(id);
    if (pointer?.buttons) pointer.pendingCapture = element;
    else if (!pointer?.isActive) call();
  });
  around<Element>(Element.prototype, "releasePointerCapture", (call, element, [id]) => {
    const pointer = find(id);
    if (pointer?.pendingCapture === element) pointer.pendingCapture = undefined;
    else if (!pointer?.isActive) call();
  });
  around<Element>(
    Element.prototype,
    "hasPointerCapture",
    (call, element, [id]) => find(id)?.pendingCapture === element || call(),
  );
}
