import type { Point } from "../../../protocol/input/actions.ts";
import { lineageOf } from "../../scene/stage-dom.ts";
import type { Devices } from "../devices.ts";
import { addressOf } from "../element-address.ts";
import { scrollerOf } from "../viewport.ts";
import { type Inbox, isOutsideGame } from "./inbox.ts";

/** A person's scrolling: by a scroll bar, or by a wheel, a key or a finger that the game let be. */
export class PersonScrolling {
  readonly #devices: Devices;
  /** What the browser has scrolled since the last frame. Undefined is the page. */
  readonly #scrolled = new Set<Element | undefined>();

  constructor(inbox: Inbox, devices: Devices, isFollowing: () => boolean) {
    this.#devices = devices;
    inbox.listen(["scroll"], (event, target) => {
      if (isOutsideGame(target)) return;
      event.stopImmediatePropagation();
      if (!isFollowing()) this.#scrolled.add(target);
    });
  }

  deliver(): void {
    for (const element of this.#scrolled) {
      this.#scrolled.delete(element);
      if (element?.isConnected !== false) this.#scrollBy(element, { x: 0, y: 0 });
    }
  }

  /** Scrolls the nearest element around `inner` that has room, as the browser would. */
  scrollFrom(inner: Element | undefined, by: Point): void {
    if (by.x === 0 && by.y === 0) return;
    const { body, documentElement } = document;
    const rootStyle = getComputedStyle(documentElement);
    // The body lends its overflow to the page, unless the root has its own.
    const lends = rootStyle.overflow === "visible" && body !== null;
    for (const element of lineageOf(inner)) {
      if (element === documentElement || (element === body && lends)) break;
      if (hasRoom(element, getComputedStyle(element), /auto|scroll/, by)) {
        this.#scrollBy(element, by);
        return;
      }
    }
    const style = lends ? getComputedStyle(body) : rootStyle;
    if (hasRoom(scrollerOf(document), style, /auto|scroll|visible/, by))
      this.#scrollBy(undefined, by);
  }

  #scrollBy(element: Element | undefined, { x, y }: Point): void {
    const { scrollLeft, scrollTop } = scrollerOf(element ?? document);
    this.#devices.scroll({
      ...(element && { element: addressOf(element) }),
      x: scrollLeft + x,
      y: scrollTop + y,
    });
  }
}

function hasRoom(
  element: Element,
  style: CSSStyleDeclaration,
  scrolls: RegExp,
  by: Point,
): boolean {
  const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } = element;
  const fits = (delta: number, at: number, most: number): boolean =>
    delta < 0 ? at > 0 : delta > 0 && at + 1 <= most;
  return (
    (scrolls.test(style.overflowX) && fits(by.x, scrollLeft, scrollWidth - clientWidth)) ||
    (scrolls.test(style.overflowY) && fits(by.y, scrollTop, scrollHeight - clientHeight))
  );
}
