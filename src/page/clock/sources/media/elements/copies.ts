import { afterGetter } from "../../../../platform/patch.ts";
import { native } from "./native.ts";

// Saved before they are patched, so that our own download takes no place in the game's line of loads.
const download = fetch;
const { blob: readBlob } = Response.prototype;
const { createObjectURL } = URL;

/**
 * If a server does not answer range requests, as most small ones do not, the browser cannot seek in its
 * files, and may not know their length. It can in a copy that is in memory, so the element is given one.
 */
export class Copies {
  readonly #timeoutMs: number;
  readonly #copies = new Map<string, Promise<string | undefined>>();
  readonly #originals = new Map<string, string>();

  constructor(timeoutMs: number) {
    this.#timeoutMs = timeoutMs;
    const original = (url: string): string => this.#originals.get(url) ?? url;
    for (const name of ["src", "currentSrc"])
      afterGetter(HTMLMediaElement.prototype, name, original);
    afterGetter(HTMLSourceElement.prototype, "src", original);
  }

  /** Call it once the element has its metadata. */
  isNeededBy(element: HTMLMediaElement): boolean {
    const { seekable, duration } = element;
    const canSeek = seekable.length > 0 && seekable.end(0) > 0;
    return (
      duration === Infinity || (element instanceof HTMLVideoElement && !canSeek && duration > 0)
    );
  }

  /** Undefined for a stream with no end, or for a file that scripts may not read. */
  of(element: HTMLMediaElement): Promise<string | undefined> {
    const url = native.get(element, "currentSrc");
    if (!this.#copies.has(url))
      this.#copies.set(
        url,
        this.#make(url).catch(() => undefined),
      );
    return this.#copies.get(url) as Promise<string | undefined>;
  }

  async #make(url: string): Promise<string | undefined> {
    if (!url.startsWith("http")) return undefined;
    const stop = new AbortController();
    const timer = setTimeout(() => stop.abort(), this.#timeoutMs);
    const response = await download(url, { signal: stop.signal });
    const blob = await readBlob.call(response);
    clearTimeout(timer);
    if (!response.ok) return undefined;
    const copy = createObjectURL(blob);
    this.#originals.set(copy, url);
    return copy;
  }
}
