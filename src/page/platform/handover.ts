/**
 * Carries state from one page load to the next of the same run. It waits in `sessionStorage`, but only
 * between two documents: it is written after the game's `pagehide` listeners, and taken out before the
 * game's first script.
 */

import { Signal } from "../../util/signal.ts";
import { around, aroundSetter } from "./patch.ts";

const KEY = "sameframe.handover";
/** Browsers keep about five million characters, some of which the game may need. */
const PLAIN_LENGTH = 1_000_000;

interface Parcel {
  /** Where the page itself was going. */
  destination?: string;
  items: Record<string, unknown>;
}

export class Handover {
  /** Empty unless this load comes from a reload, a step in the history or the page's own navigation. */
  readonly received: Record<string, unknown>;
  /** The last page's script went here, and no person or Playwright. */
  readonly byScript: boolean;
  /** A script is about to leave the page. Only browsers with the Navigation API tell. */
  readonly navigating = new Signal<NavigateEvent>();
  readonly #senders = new Map<string, () => unknown>();
  #destination: string | undefined;

  constructor() {
    const parcel = take();
    this.received = parcel && isSameRun(parcel) ? parcel.items : {};
    this.byScript = parcel?.destination !== undefined;
    Reflect.get(globalThis, "navigation")?.addEventListener("navigate", (event: NavigateEvent) => {
      if (event.destination.sameDocument || event.downloadRequest !== null) return;
      this.navigating.emit(event);
      if (!event.defaultPrevented) this.#destination = event.destination.url;
    });
    const handOver = (): void => {
      // Too much to carry: the latest sender gives way.
      while (!this.write()) this.#senders.delete([...this.#senders.keys()].pop() as string);
    };
    const listenLast = (): void => {
      removeEventListener("pagehide", handOver);
      addEventListener("pagehide", handOver);
    };
    listenLast();
    addEventListener("beforeunload", listenLast);
    // The browser may bring this very document back.
    addEventListener("pageshow", ({ persisted }) => persisted && take());
  }

  /** `read` is called as the page goes. The next load gets its result as `received[name]`. */
  send(name: string, read: () => unknown): void {
    this.#senders.set(name, read);
  }

  /** Loads `url` anew, as part of this run. */
  go(url: string): void {
    const [here] = location.href.split("#");
    this.#destination = url;
    // The game may save as it goes, but it may not ask the person to stay.
    around(Event.prototype, "preventDefault", (call, event) =>
      event instanceof BeforeUnloadEvent ? undefined : call(),
    );
    aroundSetter(BeforeUnloadEvent.prototype, "returnValue", () => {});
    const { onbeforeunload: ask } = window;
    if (ask) window.onbeforeunload = (event): undefined => void ask.call(window, event);
    if (url.startsWith(`${here}#`)) {
      // A browser would only scroll.
      history.replaceState(null, "", url);
      location.reload();
    } else location.replace(url);
  }

  /** False if the page has no storage, or not enough. */
  write(): boolean {
    if (this.#senders.size === 0) return true;
    const items = Object.fromEntries([...this.#senders].map(([name, read]) => [name, read()]));
    const text = JSON.stringify({ destination: this.#destination, items } satisfies Parcel);
    try {
      sessionStorage.setItem(KEY, text.length > PLAIN_LENGTH ? `z${zip().deflate(text)}` : text);
      return true;
    } catch {
      return false;
    }
  }
}

/** The library builds tables as it starts, which a page with little to carry must not pay for. */
function zip(): typeof import("./zip.ts") {
  return require("./zip.ts");
}

function isSameRun({ destination }: Parcel): boolean {
  const [entry] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (!entry) return false;
  if (entry.type !== "navigate") return true;
  return destination === location.href || (destination !== undefined && entry.redirectCount > 0);
}

/** A sandboxed page has no storage. */
function take(): Parcel | undefined {
  try {
    const text = sessionStorage.getItem(KEY);
    if (text === null) return undefined;
    sessionStorage.removeItem(KEY);
    return JSON.parse(text.startsWith("z") ? zip().inflate(text.slice(1)) : text);
  } catch {
    return undefined;
  }
}
