import { CommandError } from "../../protocol/command-error.ts";
import type { Capture } from "../../protocol/commands/capture.ts";
import type { OnMetCapture } from "../../protocol/commands/wait.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { Clock } from "../clock/clock.ts";
import type { Capturer } from "./capturer.ts";
import { filmstripOf } from "./filmstrip.ts";
import type { PendingCapture } from "./pending-capture.ts";

const MIB = 1024 * 1024;

/** A wait's capture: the frame that triggers it, and for a filmstrip the frames around that. */
export class CaptureJob {
  readonly warnings: string[] = [];
  readonly #clock: Clock;
  readonly #capturer: Capturer;
  readonly #request: OnMetCapture;
  #taken: PendingCapture[] = [];
  /** Set while the frames after the trigger are being taken. */
  #tail: { lastFrame: number; done(): void } | undefined;
  #triggered = false;

  constructor(clock: Clock, capturer: Capturer, request: OnMetCapture) {
    capturer.checkPossible(request);
    this.#clock = clock;
    this.#capturer = capturer;
    this.#request = request;
    this.#markNextFrameFilmed();
  }

  get needsFrames(): boolean {
    return this.#tail !== undefined;
  }

  get #isRecording(): boolean {
    return this.#triggered ? this.needsFrames : this.#request.before > 0;
  }

  /** The most that it may come to hold, at the canvas's present size. */
  get heldBytes(): number {
    return (this.#request.before + 1 + this.#request.after) * this.#capturer.pixelCount() * 4;
  }

  /** Refuses to join `others` if together they could hold too many pixels. */
  checkBudget(others: readonly CaptureJob[]): void {
    const bytes = others.reduce((sum, { heldBytes }) => sum + heldBytes, this.heldBytes);
    if (bytes <= LIMITS.heldPixelBytes) return;
    const message = `on_met.capture: The active waits would hold ${Math.ceil(bytes / MIB)} MiB of pixels, and the limit is ${LIMITS.heldPixelBytes / MIB} MiB. Lower before and after, or cancel a wait.`;
    throw new CommandError("too_large", message, { path: "on_met.capture" });
  }

  atFrameEnd(): void {
    this.#markNextFrameFilmed();
    const { count } = this.#clock.frames;
    if (!this.#isRecording || this.#taken.at(-1)?.frame === count) return;
    try {
      this.#add();
    } catch {
      // Its target may be yet to come. The strip's frame numbers show what is missing.
    }
    if (!this.#triggered && this.#taken.length > this.#request.before + 1)
      this.#taken.shift()?.release();
    if (this.#tail?.lastFrame === count) this.stopRecording();
  }

  /** Call it as a frame ends or between frames: the pixels are taken before it first awaits. */
  async trigger(): Promise<Capture> {
    const { before, after } = this.#request;
    const warn = (message: string): void => void this.warnings.push(message);
    this.#triggered = true;
    if (before + after === 0) return this.#capturer.capture(this.#request, warn);

    const { count } = this.#clock.frames;
    this.#discard(({ frame }) => frame < count - before || frame === count);
    const trigger = this.#add();
    // Until the game had a canvas, its frames were pictures of the page.
    this.#discard(({ source }) => source !== trigger.source);
    if (after > 0) {
      await new Promise<void>((done) => {
        this.#tail = { lastFrame: count + after, done };
      });
    }
    if (this.#taken.length < before + 1 + after) {
      warn(
        `The filmstrip has ${this.#taken.length} of ${before + 1 + after} frames: no others could be taken while the wait was active.`,
      );
    }
    const { filmstrip, ...pending } = filmstripOf(
      this.#taken,
      trigger,
      this.#request.max_resolution,
    );
    return { ...(await this.#capturer.encode(pending, this.#request, warn)), filmstrip };
  }

  /** Takes no more frames after the trigger. */
  stopRecording(): void {
    this.#tail?.done();
    this.#tail = undefined;
  }

  dispose(): void {
    this.#discard(() => true);
  }

  /** A filmstrip may take the next frame as it ends, so a video must be ready by then. */
  #markNextFrameFilmed(): void {
    const { before, after } = this.#request;
    if (before + after > 0) this.#clock.filmedFrame = this.#clock.frames.count + 1;
  }

  #add(): PendingCapture {
    // The canvas may have appeared or grown since the wait was armed.
    this.checkBudget([]);
    const pending = this.#capturer.take({ ...this.#request, max_resolution: undefined });
    this.#taken.push(pending);
    // A clone of the DOM takes many frames to draw, and they must not pile up.
    if (pending.via === "html2canvas") {
      const release = this.#clock.hold();
      pending.image.pixels().then(release, release);
    }
    return pending;
  }

  #discard(unwanted: (pending: PendingCapture) => boolean): void {
    for (const pending of this.#taken) if (unwanted(pending)) pending.release();
    this.#taken = this.#taken.filter((pending) => !unwanted(pending));
  }
}
