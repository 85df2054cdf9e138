import type { CommandContext } from "../../protocol/command.ts";
import {
  listWaits,
  timeoutSecondsOf,
  unknownWait,
  type WaitResult,
  waitCancel,
  waitFor,
  waitStatus,
} from "../../protocol/commands/wait.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { clip } from "../../util/text.ts";
import type { Capturer } from "../capture/capturer.ts";
import type { Runtime } from "../runtime.ts";
import { fitted } from "./result-size.ts";
import type { Wait } from "./wait.ts";
import { Waits } from "./waits.ts";

export function addWaitCommands(runtime: Runtime, capturer: Capturer): void {
  const { registry, clock, link, scene } = runtime;
  const waits = new Waits(runtime, capturer);

  /** On the stepped clock, whoever blocks on a wait also runs its frames. */
  async function block(wait: Wait, context: CommandContext): Promise<WaitResult> {
    const { signal } = context;
    const aborted = new Promise((resolve) => signal.addEventListener("abort", resolve));
    if (clock.onDemand && !clock.paused && wait.needsFrames) {
      await clock.step(() => {
        context.progress(wait.progress());
        return !wait.needsFrames;
      }, context);
    }
    await Promise.race([wait.finished, aborted]);
    return answer(wait, context);
  }

  async function waitInLine(wait: Wait, context: CommandContext): Promise<WaitResult> {
    context.signal.addEventListener("abort", () =>
      wait.end("canceled", "The request was canceled."),
    );
    const result = await block(wait, context);
    const stuck = result.timedOut ? await link.call((bus) => bus.queued()) : [];
    if (stuck.length === 0) return result;
    const note = `Stuck in the queue behind this synchronous wait: ${clip([...new Set(stuck)].join(", "), 200)}. If the condition needs them, pass async.`;
    context.warn(note);
    return fitted({ ...result, note: [note, result.note].filter(Boolean).join(" ") }, scene);
  }

  registry.addBuiltIn(waitFor, (parameters, context) => {
    const { poll_interval_ms } = parameters;
    const wait = waits.arm({
      ...parameters,
      timeout_s: clamp("timeout_s", timeoutSecondsOf(parameters), LIMITS.waitTimeoutS, context),
      poll_interval_ms:
        poll_interval_ms === undefined
          ? undefined
          : clamp("poll_interval_ms", poll_interval_ms, LIMITS.pollIntervalMs, context),
    });
    return parameters.async ? wait.result() : waitInLine(wait, context);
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
        waitId: waits.ids.get(wait),
        condition: wait.condition,
        capture: capture && { ...capture, base64: undefined },
      };
    }),
  }));

  registry.addBuiltIn(waitCancel, ({ wait_id }, context) => {
    const wait = waits.find(wait_id);
    if (!wait) return unknownWait(wait_id);
    wait.end("canceled", "The wait was canceled.");
    return wait.pending ? block(wait, context) : answer(wait, context);
  });
}

function answer(wait: Wait, { warn }: CommandContext): WaitResult {
  for (const warning of wait.shooting?.warnings ?? []) warn(warning);
  return wait.result();
}

function clamp(
  name: string,
  value: number,
  { min, max }: { min: number; max: number },
  { warn }: CommandContext,
): number {
  const clamped = Math.min(Math.max(value, min), max);
  if (clamped !== value)
    warn(`${name} ${value} was clamped to ${clamped}; its range is ${min}–${max}.`);
  return clamped;
}
