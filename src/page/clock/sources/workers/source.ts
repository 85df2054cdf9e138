/**
 * Each of the game's workers gets a clock of its own (`page/game-worker`), which moves only when the
 * page orders it to:
 *
 *     page                                    worker
 *     the game posts messages,      -- run -> timers that are due, the messages, the frame callbacks,
 *     or a frame has something due            and all the loads that these begin
 *     time stands still             <- done - with the time at which it next has something due
 *     the game gets what the worker posted
 *
 * So whatever a worker sends lands on the frame that caused it, and a frame on which it has nothing
 * due does not involve it at all.
 */
import { around, aroundConstructor } from "../../../platform/patch.ts";
import type { Source, SourceHooks } from "../../source.ts";
import { Launcher } from "./launcher.ts";
import { SteppedWorker, type WorkerParent } from "./stepped-worker.ts";

/** `clockSource` is the text of a function that takes a `WorkerSetup`, and installs that clock. */
export function workers(clockSource: string, parent: WorkerParent): Source {
  return (host): SourceHooks => {
    const launcher = new Launcher(host, clockSource);
    const byWorker = new WeakMap<Worker, SteppedWorker>();
    let living: SteppedWorker[] = [];

    aroundConstructor<Worker>("Worker", (construct, parameters) => {
      const url = parameters.length > 0 ? allowedUrl(`${parameters[0]}`) : undefined;
      if (url === undefined) return construct();
      const options = parameters[1] as WorkerOptions | undefined;
      const launch = launcher.prepare(url, options?.type === "module");
      parameters[0] = launch.withClock;
      const worker = construct();
      const stepped = new SteppedWorker(worker, { ...launch, url, options }, host, parent);
      byWorker.set(worker, stepped);
      living = [...living.filter(({ ended }) => !ended), stepped];
      return worker;
    });
    // Our own worker was made before this patch.
    around<Worker>(Worker.prototype, "postMessage", (call, worker, parameters) => {
      const stepped = byWorker.get(worker);
      return stepped ? stepped.postMessage(call, parameters) : call();
    });
    around<Worker>(Worker.prototype, "terminate", (call, worker) => {
      call();
      byWorker.get(worker)?.terminate();
    });
    host.loads.delivered.on(() => {
      for (const { inbox } of living) inbox.deliverIfGivenUp();
    });

    return {
      isActive: () => living.some(({ isActive }) => isActive),
      advance: () => {
        for (const worker of living) worker.advance();
      },
      untilShown: () => {
        const waits = living.flatMap((worker) => worker.untilShown() ?? []);
        return waits.length > 0 ? Promise.all(waits) : undefined;
      },
      warnings: () => [...new Set(living.flatMap(({ warning }) => warning ?? []))],
    };
  };
}

/** The absolute address of a worker's script, or nothing if the browser is going to refuse it. */
function allowedUrl(given: string): string | undefined {
  // In a worker, which has no document, `restoreAddress` has made it absolute.
  if (!URL.canParse(given, document.baseURI)) return undefined;
  const url = new URL(given, document.baseURI);
  const isOurs = url.origin === origin && url.protocol !== "file:";
  return isOurs || /^(blob|data):$/.test(url.protocol) ? url.href : undefined;
}
