import { CommandError } from "../../protocol/command-error.ts";
import { type WaitParameters, waitIdPrefix } from "../../protocol/commands/wait.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { WorkerLink } from "../platform/worker-link.ts";
import type { Wait } from "./wait.ts";

/** The page's waits, active and finished. The worker gets a copy of each async one's result. */
export class Waits {
  readonly active = new Set<Wait>();
  /** In the order in which they finished. */
  readonly #finished = new Set<Wait>();
  readonly #link: WorkerLink;
  readonly #create: (id: string, parameters: WaitParameters) => Wait;
  #lastId = 0;

  constructor(link: WorkerLink, create: (id: string, parameters: WaitParameters) => Wait) {
    this.#link = link;
    this.#create = create;
  }

  add(parameters: WaitParameters): Wait {
    this.#makeRoom();
    const wait = this.#create(`${waitIdPrefix(this.#link.pageId)}${++this.#lastId}`, parameters);
    wait.captureJob?.checkBudget([...this.active].flatMap(({ captureJob }) => captureJob ?? []));
    this.active.add(wait);
    void wait.finished.then(() => {
      // A wait that was added in the same turn may have retired it already.
      if (this.active.has(wait)) this.#retire(wait);
    });
    return wait;
  }

  find(id: string): Wait | undefined {
    return this.all().find((wait) => wait.id === id);
  }

  all(): Wait[] {
    return [...this.#finished, ...this.active];
  }

  /** Sends the worker its result so far, to answer with while the page is stalled. */
  publish(wait: Wait): void {
    if (!wait.isAsync) return;
    this.#link.events.push({ type: "wait", waitId: wait.id, result: wait.result() });
  }

  #retire(wait: Wait): void {
    this.active.delete(wait);
    this.#finished.add(wait);
    wait.captureJob?.dispose();
    this.publish(wait);
  }

  #makeRoom(): void {
    for (const wait of this.active) if (!wait.pending) this.#retire(wait);
    if (this.active.size >= LIMITS.activeWaits) {
      const waitIds = [...this.active].filter(({ isAsync }) => isAsync).map(({ id }) => id);
      const message = `${LIMITS.activeWaits} waits are active, which is the limit. Let one finish, or wait_cancel one of: ${waitIds.join(", ")}.`;
      throw new CommandError("too_many_waits", message, { limit: LIMITS.activeWaits, waitIds });
    }
    // The two kinds are counted apart, so that synchronous waits never push out an unread result.
    for (const isAsync of [true, false]) {
      const finished = [...this.#finished].filter((wait) => wait.isAsync === isAsync);
      for (const wait of finished.slice(0, -LIMITS.keptWaits)) {
        this.#finished.delete(wait);
        if (isAsync) this.#link.events.push({ type: "wait", waitId: wait.id, result: null });
      }
    }
  }
}
