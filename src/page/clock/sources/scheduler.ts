import { around } from "../../platform/patch.ts";
import type { SourceHost } from "../source.ts";
import { isOwnWindow } from "./own-window.ts";

interface TaskOptions {
  delay?: number;
  priority?: string;
  signal?: AbortSignal & { priority?: string };
}

/** Steps leave the browser no idle time, so work that waits for some gets it after this long. */
const IDLE_DELAY_MS = 16;
/** How long an idle callback is told that it may take. */
const IDLE_BUDGET_MS = 10;

/** Makes the delay of `scheduler.postTask` game time. The browser still runs the task itself. */
export function delayedTasks({ timers, repeatable, taskQueued }: SourceHost): void {
  around(Reflect.get(globalThis, "Scheduler")?.prototype, "postTask", (call, _, parameters) => {
    const { delay = 0, priority, signal } = (parameters[1] ?? {}) as TaskOptions;
    const waitsForIdle = repeatable && (priority ?? signal?.priority) === "background";
    const wait = Math.max(Math.trunc(Number(delay)), waitsForIdle ? IDLE_DELAY_MS : 0);
    const isValid = typeof parameters[0] === "function" && Number.isFinite(wait) && delay >= 0;
    if (!isValid || wait === 0 || signal?.aborted) return call();
    parameters[1] = { signal, priority: waitsForIdle ? "user-visible" : priority };
    return new Promise((resolve) => {
      // Posted with an aborted signal, a task rejects with the signal's reason.
      const post = (): void => {
        timers.clear(timer);
        signal?.removeEventListener("abort", post);
        taskQueued();
        resolve(call());
      };
      const timer = timers.set(post, wait);
      signal?.addEventListener("abort", post);
    });
  });
}

export function idleCallbacks({ timers }: SourceHost): void {
  const api = "requestIdleCallback";
  around(globalThis, "requestIdleCallback", (call, self, [handler]) =>
    isOwnWindow(self) && typeof handler === "function"
      ? timers.set(() => handler(idleDeadline()), IDLE_DELAY_MS, { api, handler })
      : call(),
  );
  around(globalThis, "cancelIdleCallback", (call, self, parameters) =>
    isOwnWindow(self) && parameters.length > 0
      ? timers.clear((parameters[0] as number) | 0, api)
      : call(),
  );
}

/** It runs down as it is read, so that a loop on it does the same work on every run. */
function idleDeadline(): IdleDeadline {
  let reads = 0;
  const timeRemaining = (): number => Math.max(0, IDLE_BUDGET_MS - reads++ / 10);
  return Object.setPrototypeOf({ didTimeout: false, timeRemaining }, IdleDeadline.prototype);
}
