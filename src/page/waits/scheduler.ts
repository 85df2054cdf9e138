import { isCommandError } from "../../protocol/command-error.ts";
import type { WaitParameters } from "../../protocol/commands/wait.ts";
import type { Signal } from "../../util/signal.ts";
import type { Capturer } from "../capture/capturer.ts";
import type { Clock } from "../clock/clock.ts";
import type { GameErrors } from "../observe/game-errors.ts";
import type { Scene } from "../scene/scene.ts";
import { thrownMessage } from "../values/thrown.ts";
import type { Wait } from "./wait.ts";
import type { Waits } from "./waits.ts";

/** The moments at which waits have something to do. */
interface WaitTriggers {
  rendered: Signal;
  commandFinished: Signal;
  idle: Signal;
  pulsed: Signal;
  play: { exiting: Signal };
}

/**
 * Decides when each active wait samples the game, which is the frame contract: right after a
 * render, at the end of each frame, and between frames when a command may have changed something.
 */
export class WaitScheduler {
  readonly waits: Waits;
  readonly #scene: Scene;
  readonly #capturer: Capturer;

  constructor(
    waits: Waits,
    { clock, scene, gameErrors }: { clock: Clock; scene: Scene; gameErrors: GameErrors },
    { rendered, commandFinished, idle, pulsed, play }: WaitTriggers,
    capturer: Capturer,
  ) {
    this.waits = waits;
    this.#scene = scene;
    this.#capturer = capturer;
    const { frames } = clock;
    rendered.on(() => {
      if (frames.phase === "running") this.#each(waits.active, (wait) => wait.afterRender());
    });
    frames.ended.on(() => {
      const error = gameErrors.inThisFrame();
      this.#each(waits.active, (wait) => wait.atFrameEnd(error));
    });
    const betweenFrames = (): void => {
      // Not inside a batch, nor in a run of steps, where the timing of a read would decide a wait.
      if (frames.phase !== "between" || clock.stepping || clock.held) return;
      if (waits.active.size > 0) this.#sampleBetweenFrames(waits.active);
    };
    commandFinished.on(betweenFrames);
    idle.on(betweenFrames);
    pulsed.on(() => {
      for (const wait of waits.active) waits.publish(wait);
    });
    play.exiting.on(() => {
      const active = [...waits.active];
      const interrupt = (): void => {
        for (const wait of active) wait.end("interrupted", { error: "Play mode was exited." });
      };
      if (frames.phase !== "running") return interrupt();
      // A game that stops itself in an update may meet a wait with that very frame.
      const stopListening = frames.ended.on(() => {
        stopListening();
        interrupt();
      });
    });
  }

  /** Adds a wait and takes its first sample, which may end it. */
  arm(parameters: WaitParameters): Wait {
    const wait = this.waits.add(parameters);
    this.#sampleBetweenFrames(new Set([wait]));
    this.waits.publish(wait);
    return wait;
  }

  #sampleBetweenFrames(waits: ReadonlySet<Wait>): void {
    this.#capturer.together(() => this.#each(waits, (wait) => wait.betweenFrames()));
  }

  /** They share one walk of the scene. */
  #each(waits: ReadonlySet<Wait>, sample: (wait: Wait) => void): void {
    if (waits.size === 0) return;
    this.#scene.graph.snapshot.during(() => this.#eachOf(waits, sample));
  }

  /** Even explaining a timeout reads the game. A throw fails that wait, and not the frame or command. */
  #eachOf(waits: Iterable<Wait>, sample: (wait: Wait) => void): void {
    for (const wait of waits) {
      try {
        sample(wait);
      } catch (thrown) {
        const message = thrownMessage(thrown, this.#scene);
        if (isCommandError(thrown) && thrown.errorCode === "unsupported")
          wait.end("failed", { error: message, errorCode: "unsupported" });
        else wait.end("failed", { error: `Reading the game threw: ${message}` });
      }
    }
  }
}
