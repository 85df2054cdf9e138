import { type Call, run } from "./call.ts";
import { SkippedCalls } from "./skipped-calls.ts";

/** A game that never replaces its picture must not fill memory with calls. */
const MOST_CALLS = 50_000;
const MOST_BYTES = 2 ** 26;

/** WebGL calls that are put off, in order, until it is known whether anyone will see their pixels. */
export class CallQueue {
  #skipped = new SkippedCalls();
  #calls: Call[] = [];
  /** Scratch before this index has been used, or is kept. */
  #scratchStart = 0;
  #screenDraws = 0;
  /** Uploads that have been put off since a picture was last made or skipped. */
  #bytes = 0;

  get empty(): boolean {
    return this.#calls.length === 0 && this.#skipped.empty;
  }

  push(call: Call, bytes = 0): void {
    if (call.kind === "screen") this.#screenDraws++;
    else if (call.kind === "lasting") this.keepScratch();
    this.#bytes += bytes;
    if (this.#calls.push(call) >= MOST_CALLS || this.#bytes > MOST_BYTES) this.flush();
  }

  /** No later draw reads the scratch that has been drawn so far. */
  endScratch(): void {
    this.#scratchStart = this.#calls.length;
  }

  /** Something that lasts may read the scratch that has been drawn so far. */
  keepScratch(): void {
    for (; this.#scratchStart < this.#calls.length; this.#scratchStart++) {
      const call = this.#calls[this.#scratchStart] as Call;
      if (call.kind === "scratch") call.kind = "lasting";
    }
  }

  /** The picture is being replaced unseen, so its draws are dropped. */
  skipPicture(): void {
    if (this.#scratchStart > 0) {
      const earlier = this.#calls.splice(0, this.#scratchStart);
      this.#skipped.replace(earlier.filter(({ kind }) => kind !== "screen" && kind !== "scratch"));
    }
    if (this.#screenDraws > 0) this.#calls = this.#calls.filter(({ kind }) => kind !== "screen");
    this.#scratchStart = this.#screenDraws = this.#bytes = 0;
  }

  flush(): void {
    if (this.empty) return;
    const calls = this.#calls;
    this.#skipped.flush();
    this.discard();
    for (const call of calls) run(call);
  }

  discard(): void {
    this.#skipped = new SkippedCalls();
    this.#calls = [];
    this.#scratchStart = this.#screenDraws = this.#bytes = 0;
  }
}
