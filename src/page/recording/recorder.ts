import { applyUpdate } from "../../common/run-updates.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { type Entry, type PackedEntry, packEntry } from "../../protocol/recording.ts";
import type { Run, RunUpdate } from "../../protocol/run.ts";

interface RecorderParts {
  frames: { readonly count: number };
  /** Takes an update as JSON off the game's thread. */
  post(update: string): void;
}

/** Writes the run down, in the page's own copy and for the worker's. */
export class Recorder {
  readonly run: Run;
  /** Past the limit the recording ends, since only its start could be replayed. */
  isFull = false;
  readonly #parts: RecorderParts;
  #unsent: PackedEntry[] = [];
  #sentEnd = 0;
  #length = 0;

  constructor(run: Run, parts: RecorderParts) {
    this.run = run;
    this.#parts = parts;
    this.update({ type: "began", run });
  }

  /** It waits for the next `flush`. */
  add(entry: Entry): void {
    if (!this.isFull) this.#unsent.push(packEntry(entry));
  }

  flush(): void {
    const end = this.#parts.frames.count;
    if (this.isFull || (this.#unsent.length === 0 && end === this.#sentEnd)) return;
    const entries = this.#unsent;
    [this.#unsent, this.#sentEnd] = [[], end];
    this.update({ type: "played", entries, end });
    if (this.#length <= LIMITS.recording.bytes) return;
    this.isFull = true;
    this.omit(`All after frame ${end}: a recording holds ${LIMITS.recording.bytes} bytes.`);
  }

  omit(sentence: string): void {
    this.update({ type: "omitted", sentence });
  }

  update(update: RunUpdate): void {
    const text = JSON.stringify(update);
    if (update.type !== "began") this.#length += text.length;
    applyUpdate(this.run, update);
    this.#parts.post(text);
  }
}
