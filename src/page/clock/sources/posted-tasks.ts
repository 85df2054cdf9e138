import { around } from "../../platform/patch.ts";
import type { SourceHost } from "../source.ts";

/** Steps share a task where they can, which would keep a task that the game posts waiting. */
export function postedTasks({ taskQueued }: SourceHost): void {
  const post = (call: () => unknown): unknown => {
    taskQueued();
    return call();
  };
  for (const owner of [MessagePort.prototype, window]) around(owner, "postMessage", post);
  for (const name of ["postTask", "yield"])
    around(Reflect.get(window, "Scheduler")?.prototype, name, post);
}
