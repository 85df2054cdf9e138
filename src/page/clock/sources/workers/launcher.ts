import { WORKER_PRELUDE_GLOBAL } from "../../../../protocol/page-names.ts";
import { seededRandom } from "../../../../util/seeded-random.ts";
import { around } from "../../../platform/patch.ts";
import { storage } from "../../../platform/storage/copies.ts";
import type { SourceHost } from "../../source.ts";
import type { WorkerSetup } from "./wire.ts";

const SCRIPT_TYPE = "text/javascript";
const WORKERS_PER_SCRIPT = 1024;

/** The addresses for starting one worker. */
export interface Launch {
  /** A script that installs our clock, and then loads the game's. */
  withClock: string;
  /** The game's script. It stays valid, even if the game revokes its own address, until `release`. */
  plain: string;
  release(): void;
}

/** A worker has no init script, so each is started on a script of ours, which loads the game's. */
export class Launcher {
  readonly #host: SourceHost;
  readonly #clockSource: string;
  readonly #blobs = new Map<unknown, Blob>();
  readonly #scripts = new Map<unknown, { index: number; workers: number }>();

  constructor(host: SourceHost, clockSource: string) {
    this.#host = host;
    this.#clockSource = clockSource;
    around(URL, "createObjectURL", (call, _, [source]) => {
      const url = call();
      if (source instanceof Blob) this.#blobs.set(url, source);
      return url;
    });
    around(URL, "revokeObjectURL", (call, _, [url]) => {
      this.#blobs.delete(url);
      return call();
    });
  }

  prepare(url: string, isModule: boolean): Launch {
    const { time, loads } = this.#host;
    const blob = this.#blobs.get(url);
    const made: string[] = [];
    const blobUrl = (content: BlobPart, type = SCRIPT_TYPE): string => {
      made.push(URL.createObjectURL(new Blob([content], { type })));
      return made.at(-1) as string;
    };
    // A worker from a data URL has no origin, and must not gain ours.
    const urlOf = url.startsWith("data:") ? dataUrl : blobUrl;
    // Unlike a classic worker's own script, one that it imports must be marked as JavaScript.
    let plain = isModule ? url : url.replace(/^data:[^,;]*/, `data:${SCRIPT_TYPE}`);
    if (blob) plain = blobUrl(blob, isModule ? blob.type : SCRIPT_TYPE);

    const setup: WorkerSetup = {
      url,
      isModule,
      // A pool may make a new blob of the same code for each of its workers.
      seed: this.#nextSeed(blob?.size ?? url),
      dateOrigin: time.dateOrigin + time.now(),
      loadTimeoutMs: loads.timeoutMs,
      copies: storage.copies,
    };
    const prelude = Reflect.get(globalThis, WORKER_PRELUDE_GLOBAL) ?? "";
    const install = `${prelude}(${this.#clockSource})(${JSON.stringify(setup)});`;
    const script = JSON.stringify(plain);
    const code = isModule
      ? `import ${JSON.stringify(urlOf(install))}; import ${script};`
      : `${install} importScripts(${script});`;
    const release = (): void => {
      for (const address of made.splice(0)) URL.revokeObjectURL(address);
    };
    return { withClock: urlOf(code), plain, release };
  }

  /** Counted for each script, since the size of a pool of other workers depends on the machine. */
  #nextSeed(scriptKey: unknown): number {
    const script = this.#scripts.get(scriptKey) ?? { index: this.#scripts.size, workers: 0 };
    this.#scripts.set(scriptKey, script);
    const place = script.index * WORKERS_PER_SCRIPT + ++script.workers;
    const random = seededRandom(Number(this.#host.seed) + place * 2 ** 32);
    return Math.floor(random() * 2 ** 32);
  }
}

function dataUrl(code: string): string {
  return `data:${SCRIPT_TYPE},${encodeURIComponent(code)}`;
}
