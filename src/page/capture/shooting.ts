import { CommandError } from "../../protocol/command-error.ts";
import type { Capture } from "../../protocol/commands/capture.ts";
import type { OnMetCapture } from "../../protocol/commands/wait.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { Runtime } from "../runtime.ts";
import type { Capturer } from "./capturer.ts";
import { sheetOf } from "./sheet-layout.ts";
import { develop, type Shot } from "./shot.ts";

const MIB = 1024 * 1024;

/** A wait's capture: the frame that triggers it, and for a filmstrip the frames around that. */
export class Shooting {
  readonly warnings: string[] = [];
  readonly #runtime: Runtime;
  readonly #capturer: Capturer;
  readonly #request: OnMetCapture;
  #shots: Shot[] = [];
  /** Set from the trigger until the last frame after it. */
  #rolling: { lastFrame: number; done(): void } | undefined;
  #triggered = false;

  constructor(runtime: Runtime, capturer: Capturer, request: OnMetCapture) {
    capturer.checkPossible(request);
    this.#runtime = runtime;
    this.#capturer = capturer;
    this.#request = request;
  }

  get needsFrames(): boolean {
    return this.#rolling !== undefined;
  }

  get #filming(): boolean {
    return this.#triggered ? this.needsFrames : this.#request.before > 0;
  }

  /** The most that it may come to hold, at the canvas's present size. */
  get heldBytes(): number {
    const { width = 0, height = 0 } = this.#capturer.stills.canvas() ?? {};
    return (this.#request.before + 1 + this.#request.after) * width * height * 4;
  }

  /** Refuses to join `others` if together they could hold too many pixels. */
  checkBudget(others: readonly Shooting[]): void {
    const bytes = others.reduce((sum, { heldBytes }) => sum + heldBytes, this.heldBytes);
    if (bytes <= LIMITS.heldPixelBytes) return;
    const message = `on_met.capture: The active waits would hold ${Math.ceil(bytes / MIB)} MiB of pixels, and the limit is ${LIMITS.heldPixelBytes / MIB} MiB. Lower before and after, or cancel a wait.`;
    throw new CommandError("too_large", message, { path: "on_met.capture" });
  }

  atFrameEnd(): void {
    const { count } = this.#runtime.clock.frames;
    if (!this.#filming || this.#shots.at(-1)?.frame === count) return;
    try {
      this.#add();
    } catch {
      // Its target may be yet to come. The strip's frame numbers show what is missing.
    }
    if (!this.#triggered && this.#shots.length > this.#request.before + 1)
      this.#shots.shift()?.release();
    if (this.#rolling?.lastFrame === count) this.cut();
  }

  /** Call it as a frame ends or between frames: the pixels are taken before it first awaits. */
  async trigger(): Promise<Capture> {
    const { before, after } = this.#request;
    const warn = (message: string): void => void this.warnings.push(message);
    this.#triggered = true;
    if (before + after === 0) return this.#capturer.capture(this.#request, warn);

    const { count } = this.#runtime.clock.frames;
    this.#discard(({ frame }) => frame < count - before || frame === count);
    const trigger = this.#add();
    if (after > 0) {
      await new Promise<void>((done) => {
        this.#rolling = { lastFrame: count + after, done };
      });
    }
    if (this.#shots.length < before + 1 + after) {
      warn(
        `The filmstrip has ${this.#shots.length} of ${before + 1 + after} frames: no others could be taken while the wait was active.`,
      );
    }
    const { filmstrip, ...sheet } = sheetOf(this.#shots, trigger, this.#request.max_resolution);
    return { ...(await develop(this.#runtime.link, sheet, this.#request, warn)), filmstrip };
  }

  /** Takes no more frames after the trigger. */
  cut(): void {
    this.#rolling?.done();
    this.#rolling = undefined;
  }

  dispose(): void {
    this.#discard(() => true);
  }

  #add(): Shot {
    // The canvas may have appeared or grown since the wait was armed.
    this.checkBudget([]);
    const shot = this.#capturer.shoot({ ...this.#request, max_resolution: undefined });
    this.#shots.push(shot);
    // A clone of the DOM takes many frames to draw, and they must not pile up.
    if (shot.via === "html2canvas") {
      const release = this.#runtime.clock.hold();
      shot.picture.pixels().then(release, release);
    }
    return shot;
  }

  #discard(unwanted: (shot: Shot) => boolean): void {
    for (const shot of this.#shots) if (unwanted(shot)) shot.release();
    this.#shots = this.#shots.filter((shot) => !unwanted(shot));
  }
}
