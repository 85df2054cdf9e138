import { unwrap } from "../../common/envelope.ts";
import type { Point } from "../../protocol/input/actions.ts";
import type { Resize } from "../../protocol/input/page-events.ts";
import type { Clock } from "../clock/clock.ts";
import { nextRender } from "../clock/sources/render-events.ts";
import type { WorkerLink } from "../platform/worker-link.ts";
import type { InputPage } from "./input-page.ts";

export interface ViewportParts {
  clock: Clock;
  link: WorkerLink;
}

/**
 * Scrolls and resizes. The browser tells of both when it next renders, which is on no particular
 * frame. So the game gets an event of ours, and the browser's own is stopped.
 */
export class Viewport {
  readonly #page: InputPage;
  readonly #parts: ViewportParts;
  /** The scroll positions of which the game has been told. */
  readonly #told = new WeakMap<EventTarget, string>();
  #resizing = false;

  constructor(page: InputPage, parts: ViewportParts) {
    this.#page = page;
    this.#parts = parts;
    const stopIf = (type: string, isOurs: (target: EventTarget) => boolean): void => {
      const stop = (event: Event): void => {
        if (event.isTrusted && isOurs(event.target ?? window)) event.stopImmediatePropagation();
      };
      window.addEventListener(type, stop, { capture: true });
    };
    stopIf("resize", () => this.#resizing);
    stopIf("scroll", (target) => {
      const isTold = this.#told.has(target) && this.#told.get(target) === positionText(target);
      if (!isTold) this.#told.delete(target);
      return isTold;
    });
  }

  /** With no element, the page. */
  scroll(element: Element | undefined, { x, y }: Point): void {
    const target = element ?? document;
    scrollerOf(target).scrollTo({ left: x, top: y, behavior: "instant" });
    this.#told.set(target, positionText(target));
    this.#page.dispatch(target, new Event("scroll", { bubbles: !element }));
  }

  /** Time stands still until the window has this size. Only Playwright can give it one. */
  resize(size: Resize): void {
    const { clock, link } = this.#parts;
    const hasSize = (): boolean => innerWidth === size.width && innerHeight === size.height;
    const tell = (): void => {
      if (!hasSize())
        clock.report("resize", `the window could not be made ${size.width}x${size.height}`);
      this.#resizing = false;
      this.#page.dispatch(window, new Event("resize"));
    };
    const resized = async (): Promise<void> => {
      unwrap(await link.call((bus) => bus.serve("resize", size)));
      // Observers of sizes hear first, as they do when a person drags the window.
      await nextRender();
    };
    const end = clock.loads.begin("the window's new size");
    this.#resizing = !hasSize() && window === window.top && link.services.includes("resize");
    if (!this.#resizing) end(tell);
    else void Promise.allSettled([resized()]).then(() => end(tell));
  }
}

/** The element that holds the scroll position of an element or of the document. */
export function scrollerOf(target: EventTarget): Element {
  if (target instanceof Element) return target;
  return document.scrollingElement ?? document.documentElement;
}

function positionText(target: EventTarget): string {
  const { scrollLeft, scrollTop } = scrollerOf(target);
  return `${scrollLeft},${scrollTop}`;
}
