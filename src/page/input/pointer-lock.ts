import type { Timers } from "../clock/timers.ts";
import { afterGetter, around } from "../platform/patch.ts";
import type { InputPage } from "./input-page.ts";

/** For how long after a click or a key press Chromium lets a page take the pointer. */
const GESTURE_MS = 5000;

/**
 * Pointer lock for the simulated mouse. The browser grants a lock only after a real gesture, so a
 * request that follows a simulated one is granted here, before the next frame. Others are the browser's.
 */
export class PointerLock {
  readonly #page: InputPage;
  readonly #timers: Timers;
  #element: Element | undefined;
  #gestureAt = -Infinity;
  /** A page that has the lock, or gave it up itself, may ask again with no gesture. */
  #mayAskAgain = false;

  /** With `hidesReal`, the game never sees the browser's own lock. */
  constructor(page: InputPage, timers: Timers, hidesReal: boolean) {
    this.#page = page;
    this.#timers = timers;
    around<Element>(Element.prototype, "requestPointerLock", (call, element) => {
      const isAllowed = this.#mayAskAgain || page.now() - this.#gestureAt <= GESTURE_MS;
      if (!isAllowed || !element?.isConnected) return call();
      this.#mayAskAgain = true;
      return this.#changeSoon(element);
    });
    around(Document.prototype, "exitPointerLock", (call) => {
      if (this.#mayAskAgain) void this.#changeSoon(undefined);
      return call();
    });
    for (const { prototype } of [Document, ShadowRoot]) {
      afterGetter<Node, Element | null>(prototype, "pointerLockElement", (real, tree) =>
        this.element ? seenFrom(tree, this.element) : hidesReal ? null : real,
      );
    }
  }

  get element(): Element | undefined {
    return this.#element?.isConnected ? this.#element : undefined;
  }

  noteGesture(): void {
    this.#gestureAt = this.#page.now();
  }

  /** The player takes the pointer back, with Escape or by leaving the window. */
  escape(): void {
    this.#mayAskAgain = false;
    this.#gestureAt = -Infinity;
    this.#change(undefined);
  }

  #changeSoon(element: Element | undefined): Promise<void> {
    return new Promise((resolve) => {
      this.#timers.set(() => {
        this.#change(element);
        resolve();
      }, 0);
    });
  }

  #change(element: Element | undefined): void {
    if (!element && !this.#element) return;
    this.#element = element;
    this.#page.dispatch(document, new Event("pointerlockchange", { bubbles: true }));
  }
}

/** A tree sees an element in a shadow root below it as that root's host. */
function seenFrom(tree: Node, element: Element): Element | null {
  const root = element.getRootNode();
  if (root === tree) return element;
  return root instanceof ShadowRoot ? seenFrom(tree, root.host) : null;
}
