import { CommandError } from "../../protocol/command-error.ts";
import { waitIdPrefix } from "../../protocol/commands/wait.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { CaptureJob } from "../capture/capture-job.ts";
import type { Capturer } from "../capture/capturer.ts";
import type { Runtime } from "../runtime.ts";
import { thrownMessage } from "../values/thrown.ts";
import type { TimedParameters } from "./budget.ts";
import { GameErrors } from "./game-errors.ts";
import { Wait } from "./wait.ts";

/** Keeps the page's waits, and shows each of them the game when the frame contract says to. */
export class Waits {
  readonly #runtime: Runtime;
  readonly #capturer: Capturer;
  readonly #errors: GameErrors;
  readonly #active = new Set<Wait>();
  /** Async waits, active or finished. Finished ones are in the order in which they finished. */
  readonly #byId = new Map<string, Wait>();
  /** A synchronous wait has an id only while it is active, so that others can cancel it. */
  readonly ids = new WeakMap<Wait, string>();
  #lastId = 0;

  constructor(runtime: Runtime, capturer: Capturer) {
    this.#runtime = runtime;
    this.#capturer = capturer;
    this.#errors = new GameErrors(runtime);
    const { clock, rendered, commandFinished, idle, pulsed, play } = runtime;
    const { frames } = clock;
    rendered.on(() => {
      if (frames.phase === "running") this.#show((wait) => wait.afterRender());
    });
    frames.ended.on(() => {
      const error = this.#errors.inThisFrame();
      this.#show((wait) => wait.atFrameEnd(error));
    });
    commandFinished.on(() => this.#lookBetweenFrames());
    idle.on(() => this.#lookBetweenFrames());
    pulsed.on(() => {
      for (const wait of this.#active) this.#mirror(wait);
    });
    play.exiting.on(() => {
      for (const wait of this.#active) wait.end("interrupted", "Play mode was exited.");
    });
  }

  arm(parameters: TimedParameters): Wait {
    this.#makeRoom();
    const request = parameters.on_met?.capture;
    const shooting = request && new CaptureJob(this.#runtime.clock, this.#capturer, request);
    shooting?.checkBudget(this.#shootings());
    const prefix = waitIdPrefix(this.#runtime.link.pageId);
    const listedId = `${prefix}${++this.#lastId}`;
    const id = parameters.async ? listedId : undefined;
    const wait = new Wait(this.#runtime, {
      id,
      parameters,
      shooting,
      lastGameError: () => this.#errors.latest(),
    });
    this.#active.add(wait);
    this.ids.set(wait, listedId);
    if (id) this.#byId.set(id, wait);
    void wait.finished.then(() => {
      this.#active.delete(wait);
      shooting?.dispose();
      if (id && this.#byId.delete(id)) this.#byId.set(id, wait);
      this.#mirror(wait);
    });
    this.#capturer.together(() => this.#show(() => wait.betweenFrames(), [wait]));
    this.#mirror(wait);
    return wait;
  }

  find(id: string): Wait | undefined {
    return this.#byId.get(id) ?? [...this.#active].find((wait) => this.ids.get(wait) === id);
  }

  all(): Wait[] {
    const finished = [...this.#byId.values()].filter((wait) => !this.#active.has(wait));
    return [...finished, ...this.#active];
  }

  #shootings(): CaptureJob[] {
    return [...this.#active].flatMap(({ shooting }) => shooting ?? []);
  }

  #makeRoom(): void {
    const pending = [...this.#active].filter((wait) => wait.pending);
    if (pending.length >= LIMITS.activeWaits) {
      const waitIds = pending.flatMap(({ id }) => id ?? []);
      const message = `${LIMITS.activeWaits} waits are active, which is the limit. Let one finish, or wait_cancel one of: ${waitIds.join(", ")}.`;
      throw new CommandError("too_many_waits", message, { limit: LIMITS.activeWaits, waitIds });
    }
    const finished = [...this.#byId].filter(([, wait]) => !pending.includes(wait));
    for (const [waitId] of finished.slice(0, -LIMITS.keptWaits)) {
      this.#byId.delete(waitId);
      this.#runtime.link.events.push({ type: "wait", waitId, result: null });
    }
  }

  /** Not inside a batch, and not in a run of steps, where a read's arrival would decide it. */
  #lookBetweenFrames(): void {
    const { frames, stepping, held } = this.#runtime.clock;
    if (frames.phase !== "between" || stepping || held) return;
    if (this.#active.size === 0) return;
    this.#capturer.together(() => this.#show((wait) => wait.betweenFrames()));
  }

  /** Even wording a timeout reads the game. A throw must not reach the frame, pulse or command that led here. */
  #show(look: (wait: Wait) => void, waits: Iterable<Wait> = this.#active): void {
    for (const wait of waits) {
      try {
        look(wait);
      } catch (thrown) {
        wait.end("failed", `Reading the game threw: ${thrownMessage(thrown, this.#runtime.scene)}`);
      }
    }
  }

  #mirror(wait: Wait): void {
    if (wait.id === undefined || !this.#byId.has(wait.id)) return;
    this.#runtime.link.events.push({ type: "wait", waitId: wait.id, result: wait.result() });
  }
}
