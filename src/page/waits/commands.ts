import type { CommandContext } from "../../protocol/command.ts";
import { CommandError } from "../../protocol/command-error.ts";
import {
  listWaits,
  unknownWait,
  type WaitResult,
  waitCancel,
  waitFor,
  waitStatus,
} from "../../protocol/commands/wait.ts";
import { clip } from "../../util/text.ts";
import type { Clock } from "../clock/clock.ts";
import type { Registry } from "../commands/registry.ts";
import type { WorkerLink } from "../platform/worker-link.ts";
import type { WaitScheduler } from "./scheduler.ts";
import type { Wait } from "./wait.ts";

export function addWaitCommands(
  { registry, clock, link }: { registry: Registry; clock: Clock; link: WorkerLink },
  scheduler: WaitScheduler,
): void {
  const { waits } = scheduler;

  /** Where frames run only when asked, whoever blocks on a wait also runs its frames. */
  async function block(wait: Wait, context: CommandContext): Promise<WaitResult> {
    const { signal } = context;
    const aborted = new Promise((resolve) => signal.addEventListener("abort", resolve));
    if (clock.onDemand && !clock.paused && wait.needsFrames) {
      await clock.step(() => {
        context.progress({ title: "Waiting", ...wait.budget.progress() });
        return !wait.needsFrames;
      }, context);
    }
    await Promise.race([wait.finished, aborted]);
    return answer(wait, context);
  }

  async function waitInQueue(wait: Wait, context: CommandContext): Promise<WaitResult> {
    context.signal.addEventListener("abort", () =>
      wait.end("canceled", { error: "The request was canceled." }),
    );
    const result = await block(wait, context);
    if (result.errorCode) throw new CommandError(result.errorCode, `${result.error}`, result);
    const stuck = result.timedOut ? await link.call((bus) => bus.queued()) : [];
    if (stuck.length === 0) return result;
    const note = `Stuck in the queue behind this synchronous wait: ${clip([...new Set(stuck)].join(", "), 200)}. If the condition needs them, pass async.`;
    context.warn(note);
    return wait.result(note);
  }

  registry.addBuiltIn(waitFor, (parameters, context) => {
    const wait = scheduler.arm(parameters);
    for (const warning of wait.budget.warnings) context.warn(warning);
    return parameters.async ? wait.result() : waitInQueue(wait, context);
  });

  registry.addBuiltIn(waitStatus, ({ wait_id, block: blocks }, context) => {
    const wait = waits.find(wait_id);
    if (!wait) return unknownWait(wait_id);
    if (blocks) return block(wait, context);
    if (clock.onDemand && wait.needsFrames && !clock.framesComing) {
      context.warn(
        "A plain wait_status does not move the stepped clock. Pass block, or use editor_step.",
      );
    }
    return answer(wait, context);
  });

  registry.addBuiltIn(listWaits, () => ({
    waits: waits.all().map((wait) => {
      const { capture, history: _, ...rest } = wait.result();
      return {
        ...rest,
        waitId: wait.id,
        condition: wait.sampler.text,
        capture: capture && { ...capture, base64: undefined },
      };
    }),
  }));

  registry.addBuiltIn(waitCancel, ({ wait_id }, context) => {
    const wait = waits.find(wait_id);
    if (!wait) return unknownWait(wait_id);
    wait.end("canceled", { error: "The wait was canceled." });
    return wait.pending ? block(wait, context) : answer(wait, context);
  });
}

function answer(wait: Wait, { warn }: CommandContext): WaitResult {
  for (const warning of wait.captureJob?.warnings ?? []) warn(warning);
  return wait.result();
}
