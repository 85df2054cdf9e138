import { afterGetter, around } from "../../../platform/patch.ts";
import type { SoundLog } from "./sound-log.ts";

const DOWNLOADERS = ["fetch", "xmlhttprequest"];

/**
 * Tells which URL a sound came from. A buffer knows nothing of its origin, so the URL is handed along
 * from the response to its bytes, and from those to the decoded buffer or the blob URL.
 */
export class SoundNames {
  readonly #origins = new WeakMap<object, string>();
  readonly #blobUrls = new Map<unknown, string>();
  /** The URL of each download by its size, or null if several URLs have that size. */
  readonly #bySize = new Map<number, string | null>();
  /** The sizes of the files of buffers whose bytes the game had copied, which loses their origin. */
  readonly #sizes = new WeakMap<object, number>();
  readonly #downloads = new PerformanceObserver((list) => this.#noteSizes(list.getEntries()));

  constructor(log: SoundLog) {
    this.#downloads.observe({ type: "resource" });
    this.#followBytes();
    this.#followDecoding(log);
  }

  ofUrl(url: string): string | null {
    return /^(blob:|data:|$)/.test(url) ? (this.#blobUrls.get(url) ?? null) : url;
  }

  ofBuffer(buffer: AudioBuffer): string | null {
    this.#noteSizes(this.#downloads.takeRecords());
    return this.#origins.get(buffer) ?? this.#bySize.get(this.#sizes.get(buffer) ?? -1) ?? null;
  }

  #tag<Value>(value: Value, name: string | null | undefined): Value {
    if (name && typeof value === "object" && value) this.#origins.set(value, name);
    return value;
  }

  #followBytes(): void {
    const follow = (reading: unknown, name: string | null | undefined): unknown =>
      name ? (reading as Promise<unknown>).then((value) => this.#tag(value, name)) : reading;
    for (const reader of ["arrayBuffer", "blob"]) {
      around<Response>(Response.prototype, reader, (call, response) =>
        follow(call(), this.ofUrl(response.url)),
      );
    }
    around<Blob>(Blob.prototype, "arrayBuffer", (call, blob) =>
      follow(call(), this.#origins.get(blob)),
    );
    afterGetter<XMLHttpRequest, unknown>(XMLHttpRequest.prototype, "response", (value, request) =>
      this.#tag(value, this.ofUrl(request.responseURL)),
    );
    around(URL, "createObjectURL", (call, _, [blob]) => {
      const [url, name] = [call(), this.#origins.get(blob as object)];
      if (name) this.#blobUrls.set(url, name);
      return url;
    });
  }

  #followDecoding(log: SoundLog): void {
    around(globalThis.BaseAudioContext?.prototype, "decodeAudioData", (call, _, parameters) => {
      const [bytes, decoded] = parameters as [ArrayBuffer | undefined, unknown];
      const [name, size] = [bytes && this.#origins.get(bytes), bytes?.byteLength ?? -1];
      const tag = (buffer: AudioBuffer): AudioBuffer => {
        if (name) log.loaded.add(name);
        else this.#sizes.set(buffer, size);
        return this.#tag(buffer, name);
      };
      if (typeof decoded !== "function") return (call() as Promise<AudioBuffer>).then(tag);
      parameters[1] = (buffer: AudioBuffer): unknown => decoded(tag(buffer));
      return call();
    });
  }

  #noteSizes(entries: PerformanceEntryList): void {
    for (const entry of entries as PerformanceResourceTiming[]) {
      const { name, decodedBodySize: size } = entry;
      if (!DOWNLOADERS.includes(entry.initiatorType)) continue;
      const known = this.#bySize.get(size);
      this.#bySize.set(size, known === undefined || known === name ? name : null);
    }
  }
}
