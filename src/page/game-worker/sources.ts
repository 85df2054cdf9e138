import type { SourceHooks, SourceHost } from "../clock/source.ts";
import { dates } from "../clock/sources/date.ts";
import { frameCallbacks } from "../clock/sources/frame-callbacks.ts";
import { callbackLoads } from "../clock/sources/loads/callbacks.ts";
import { promiseLoads } from "../clock/sources/loads/promises.ts";
import { readerLoads } from "../clock/sources/loads/readers.ts";
import { performanceTimes } from "../clock/sources/performance.ts";
import { cryptoRandom, mathRandom } from "../clock/sources/random.ts";
import { delayedTasks } from "../clock/sources/scheduler.ts";
import { sockets } from "../clock/sources/sockets.ts";
import { timeouts } from "../clock/sources/timeouts.ts";
import { workers } from "../clock/sources/workers/source.ts";
import type { WorkerParent } from "../clock/sources/workers/stepped-worker.ts";

/** The function that the build makes of this whole script. A worker hands it on to its own workers. */
declare const installClock: object;

/** Those of the page's sources that need no document. */
const SOURCES = [
  promiseLoads,
  readerLoads,
  callbackLoads,
  sockets,
  cryptoRandom,
  frameCallbacks,
  timeouts,
  delayedTasks,
  performanceTimes,
  dates,
  mathRandom,
];

export function installSources(
  parts: Omit<SourceHost, "roots" | "taskQueued">,
  parent: WorkerParent,
): SourceHooks[] {
  // The page puts the worker's name in front of these.
  const uncontrolled = (source: string, detail: string): void =>
    parts.uncontrolled(
      source,
      source === "socket" ? `opened ${detail}` : `has a worker: ${detail}`,
    );
  // Steps share no task here, so one that the game queues needs no notice.
  const host = { ...parts, uncontrolled, taskQueued: () => {} } as unknown as SourceHost;
  const all = [...SOURCES, workers(String(installClock), parent)];
  return all.flatMap((source) => (source(host) as SourceHooks | undefined) ?? []);
}
