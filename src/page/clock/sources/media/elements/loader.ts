import type { Loads } from "../../../loads.ts";
import type { Copies } from "./copies.ts";
import { native } from "./native.ts";

/** The events that tell of a load's start, which the game must not get a second time for a copy. */
const STARTS = ["abort", "emptied", "loadstart"];

export interface LoadListener {
  ready(): void;
  failed(url: string): void;
  /** The browser cannot seek in it, or does not know its length. */
  uncontrollable(): void;
}

/** Loads one element's file. Time stands still until it can play through. */
export class Loader {
  state: "loading" | "copying" | "loadingCopy" | "ready" | "failed" = "loading";
  readonly #element: HTMLMediaElement;
  readonly #loads: Loads;
  readonly #copies: Copies;
  readonly #listener: LoadListener;
  #release: (() => void) | undefined;
  /** Puts back the game's own URL, which a copy has replaced. */
  #undoCopy: (() => void) | undefined;
  #mayCopy = true;

  constructor(element: HTMLMediaElement, loads: Loads, copies: Copies, listener: LoadListener) {
    this.#element = element;
    this.#loads = loads;
    this.#copies = copies;
    this.#listener = listener;
  }

  get url(): string {
    // The error of any source but the last only moves the browser on to the next.
    return this.#element.src || ([...this.#element.querySelectorAll("source")].at(-1)?.src ?? "");
  }

  get isLoading(): boolean {
    return this.state === "loading" || this.state === "loadingCopy";
  }

  /** The game has begun a new load. */
  reset(): void {
    this.#finish("loading");
    this.#mayCopy = true;
  }

  /** `wanted` says that the game has asked for the file, whatever `preload` says. */
  holdTime(wanted: boolean): void {
    const { preload, autoplay, localName, ownerDocument } = this.#element;
    if (ownerDocument !== document) return;
    if (this.state !== "loading" || this.#release || !this.url) return;
    const isPutOff = preload === "none" && !autoplay;
    if (isPutOff && !wanted) return;
    this.#release = this.#loads.hold([`<${localName}>`, this.url]);
    if (isPutOff) this.#reload("loading");
  }

  /** For an element that was found late, such as a clone, whose events have gone unheard. */
  catchUp(): void {
    const target = this.#element;
    const reached = native.get(target, "readyState");
    if (target.error) this.hear({ type: "error", target });
    if (reached >= target.HAVE_METADATA) this.hear({ type: "loadedmetadata", target });
    if (reached === target.HAVE_ENOUGH_DATA) this.hear({ type: "canplaythrough", target });
  }

  /** Takes one of the browser's events. True if the game may hear it. */
  hear({ type, target }: Pick<Event, "type" | "target">): boolean {
    const element = this.#element;
    if (this.state === "copying" || (this.state === "ready" && type !== "error")) return false;
    if (type === "error") return this.#hearError(target);
    if (type === "loadstart") this.holdTime(false);
    if (type === "progress" && this.#release) this.#loads.progressed();
    if (type === "durationchange" || type === "loadedmetadata") {
      // This keeps the browser from starting an `autoplay` itself.
      native.call(element, "pause");
      if (this.#copies.isNeededBy(element)) {
        if (this.#mayCopy) {
          void this.#copy();
          return false;
        }
        this.#finish("loading");
        this.#listener.uncontrollable();
      }
    }
    if (type === "canplaythrough") {
      this.#finish("ready");
      this.#listener.ready();
    }
    return !(this.state === "loadingCopy" && STARTS.includes(type));
  }

  #hearError(target: EventTarget | null): boolean {
    if (this.#undoCopy) {
      // The page's security policy forbids the copy.
      this.#undoCopy();
      this.#undoCopy = undefined;
      this.#reload("loadingCopy");
      return false;
    }
    if (target instanceof HTMLSourceElement && target.src !== this.url) return true;
    this.#finish("failed");
    this.#listener.failed(this.#element.getAttribute("src") === "" ? "" : this.url);
    return true;
  }

  async #copy(): Promise<void> {
    const element = this.#element;
    const url = element.currentSrc;
    const holder =
      [...element.querySelectorAll("source")].find(({ src }) => src === url) ?? element;
    const given = holder.getAttribute("src") ?? url;
    this.state = "copying";
    this.#mayCopy = false;
    const copy = await this.#copies.of(element);
    if (this.state !== "copying" || element.currentSrc !== url) return;
    this.#undoCopy = copy ? () => native.setSource(holder, given) : undefined;
    this.#reload("loadingCopy", copy ? () => native.setSource(holder, copy) : undefined);
  }

  #reload(state: Loader["state"], prepare?: () => void): void {
    const rate = this.#element.playbackRate;
    this.state = state;
    prepare?.();
    native.call(this.#element, "load");
    native.set(this.#element, "playbackRate", rate);
  }

  #finish(state: Loader["state"]): void {
    this.state = state;
    this.#release?.();
    this.#release = undefined;
    this.#undoCopy = undefined;
  }
}
