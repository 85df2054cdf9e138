import { CommandError } from "../../protocol/command-error.ts";
import type { PlayHooks } from "../../protocol/game-api.ts";
import type { PlayMode } from "../../protocol/status.ts";
import { Signal } from "../../util/signal.ts";
import type { Clock } from "../clock/clock.ts";

export class PlayModes {
  /** True from a start out of `stopped` until the stop. */
  inSession = false;
  readonly changed = new Signal();
  /** Play mode is being left. */
  readonly exiting = new Signal();
  readonly #clock: Clock;
  #hooks: PlayHooks | undefined;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  get mode(): PlayMode {
    // A seek can pause a stopped game. editor_play must then go on with the recording, not start anew.
    if (this.#clock.paused) return "paused";
    return this.#hooks && !this.inSession ? "stopped" : "playing";
  }

  registerHooks(hooks: PlayHooks): void {
    if (typeof hooks?.play !== "function" || typeof hooks.stop !== "function") {
      throw new TypeError("registerPlayHooks needs two functions: { play, stop }.");
    }
    this.#hooks = hooks;
    if (!this.inSession) this.#clock.resume();
    this.changed.emit();
  }

  /** Changes the mode without calling a hook. */
  notify(mode: "playing" | "stopped"): void {
    if (!this.#hooks || this.inSession === (mode === "playing")) return;
    if (mode === "stopped") this.exiting.emit();
    this.inSession = mode === "playing";
    this.resume();
  }

  /** From `stopped`. If the hook fails, the game stays stopped. */
  async start(): Promise<void> {
    this.notify("playing");
    try {
      await this.#hooks?.play();
    } catch (error) {
      this.notify("stopped");
      throw error;
    }
  }

  async stop(): Promise<void> {
    if (!this.#hooks) {
      const advice =
        "Use editor_pause, reload the page, or call registerPlayHooks({ play, stop }).";
      throw new CommandError("no_play_hooks", `This game has no stop hook. ${advice}`);
    }
    if (!this.inSession) return;
    this.notify("stopped");
    await this.#hooks.stop();
  }

  /** Does nothing while stopped. */
  pause(): void {
    if (this.mode === "stopped") return;
    this.#clock.pause();
    this.changed.emit();
  }

  resume(): void {
    this.#clock.resume();
    this.changed.emit();
  }
}
