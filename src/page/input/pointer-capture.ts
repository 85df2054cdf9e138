import type { Pointer } from "./pointer.ts";

/** The browser knows nothing of a script's pointers, and throws when asked to capture one. */
export function emulatePointerCapture(find: (id: number) => Pointer | undefined): void {
  const { prototype } = Element;
  const { setPointerCapture, releasePointerCapture, hasPointerCapture } = prototype;
  prototype.setPointerCapture = function (this: Element, id: number): void {
    const pointer = find(id);
    if (pointer?.buttons) pointer.wantsCapture = this;
    else if (!pointer?.isActive) setPointerCapture.call(this, id);
  };
  prototype.releasePointerCapture = function (this: Element, id: number): void {
    const pointer = find(id);
    if (pointer?.wantsCapture === this) pointer.wantsCapture = undefined;
    else if (!pointer?.isActive) releasePointerCapture.call(this, id);
  };
  prototype.hasPointerCapture = function (this: Element, id: number): boolean {
    return find(id)?.wantsCapture === this || hasPointerCapture.call(this, id);
  };
}
