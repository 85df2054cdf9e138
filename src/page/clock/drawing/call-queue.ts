/** A game that never replaces its picture must not fill memory with calls. */
const MOST_CALLS = 50_000;
const MOST_BYTES = 2 ** 26;

export type GlMethod = (...parameters: unknown[]) => unknown;

export interface Call {
  method: GlMethod;
  owner: object;
  parameters: unknown[];
  /** What a draw is for. Calls without it always run. */
  draws?: "screen" | "scratch" | undefined;
}

/** WebGL calls that are put off, in order, until it is known whether anyone will see their pixels. */
export class CallQueue {
  #calls: Call[] = [];
  /** Scratch before this index has been used, or is kept. */
  #scratchStart = 0;
  #screenDraws = 0;
  /** Uploads that have been put off since a picture was last made or skipped. */
  #bytes = 0;

  get empty(): boolean {
    return this.#calls.length === 0;
  }

  push(call: Call, bytes = 0): void {
    if (call.draws === "screen") this.#screenDraws++;
    this.#bytes += bytes;
    if (this.#calls.push(call) >= MOST_CALLS || this.#bytes > MOST_BYTES) this.flush();
  }

  /** No later draw reads the scratch that has been drawn so far. */
  endScratch(): void {
    this.#scratchStart = this.#calls.length;
  }

  /** A draw that lasts is coming, and it may read what is in scratch textures. */
  keepScratch(): void {
    for (; this.#scratchStart < this.#calls.length; this.#scratchStart++) {
      const call = this.#calls[this.#scratchStart] as Call;
      if (call.draws === "scratch") call.draws = undefined;
    }
  }

  /** The picture is being replaced unseen: its calls run, but for the draws. */
  skipPicture(): void {
    const earlier = this.#calls.splice(0, this.#scratchStart);
    this.#scratchStart = 0;
    for (const { method, owner, parameters, draws } of earlier) {
      if (!draws) method.apply(owner, parameters);
    }
    if (this.#screenDraws > 0) this.#calls = this.#calls.filter(({ draws }) => draws !== "screen");
    this.#screenDraws = this.#bytes = 0;
  }

  flush(): void {
    if (this.empty) return;
    const calls = this.#calls;
    this.discard();
    for (const { method, owner, parameters } of calls) method.apply(owner, parameters);
  }

  discard(): void {
    this.#calls = [];
    this.#scratchStart = this.#screenDraws = this.#bytes = 0;
  }
}
