import { applyOmitNulls, failureOf, shapeEnvelope } from "../common/envelope.ts";
import { parseParameters } from "../common/parameters.ts";
import { readTimeline } from "../common/read-timeline.ts";
import { commandNameOf } from "../common/request.ts";
import type { Schedule } from "../protocol/command.ts";
import { builtInNamed } from "../protocol/commands/index.ts";
import { playInput } from "../protocol/commands/input.ts";
import type { CommandRequest, Envelope, RequestOptions } from "../protocol/envelope.ts";
import { scheduleOf } from "../protocol/input/timeline.ts";
import { LIMITS } from "../protocol/limits.ts";
import type { ClockName } from "../protocol/status.ts";
import type { Catalog } from "./catalog.ts";
import { helpFor } from "./help.ts";
import type { Jobs } from "./jobs.ts";
import type { Mirror } from "./mirror.ts";
import type { Call, CommandQueue, Submission } from "./queue.ts";
import type { Readiness } from "./readiness.ts";
import { type BoundRequest, bindRequest, checkRequest, withArgProblems } from "./request.ts";
import type { WaitingRoom } from "./waiting-room.ts";

interface IntakeParts {
  catalog: Catalog;
  readiness: Readiness;
  waitingRoom: WaitingRoom;
  mirror: Mirror;
  jobs: Jobs;
  queue: CommandQueue;
  answerIfStalled(call: Call): void;
}

/**
 * Takes a request past the settle gate and into the queue, or into a job. It calls `reply` exactly
 * once, and returns the way to cancel a request that is not yet answered.
 */
export function admit(
  bus: IntakeParts,
  request: CommandRequest,
  reply: (outcome: Envelope) => void,
  waitedMs = 0,
): (() => void) | undefined {
  const { catalog, readiness, waitingRoom, mirror, jobs, queue } = bus;
  let options: RequestOptions = { ...request };
  let command = commandNameOf(request);
  const answer = (outcome: Envelope, executionTimeMs: number | null = null): undefined => {
    const { uncontrolled, clockWarnings = [] } = mirror.state;
    // A load that was given up long before may be why this command failed.
    const warnings = outcome.success ? [] : [...(outcome.warnings ?? []), ...clockWarnings];
    const lean = {
      ...withArgProblems(outcome, request),
      ...(warnings.length > 0 && { warnings: [...new Set(warnings)] }),
      ...(uncontrolled?.length && { uncontrolled }),
    };
    reply(shapeEnvelope(lean, options, { command, executionTimeMs }));
  };
  try {
    const checked = checkRequest(request);
    options = checked;
    const help = helpFor(checked, catalog);
    if (help) return answer({ success: true, result: help });
    // While the game settles, a command that is unknown may be one that it is yet to register.
    if (readiness.settling() && catalog.find(checked.name)?.mainThreadRequired !== false) {
      const refusal = readiness.refusal(checked.whenReady === true);
      if (refusal) return answer(refusal);
      return waitingRoom.add({
        command: checked.name,
        timeoutMs: checked.timeout ?? LIMITS.requestTimeoutMs,
        enter: (waited) => admit(bus, request, reply, waited),
        refuse: answer,
      });
    }
    const bound = bindRequest(checked, catalog);
    command = bound.entry.name;
    const submission = submissionOf(bound, mirror.state.clock, waitedMs);
    if (bound.job) {
      const shape = (outcome: Envelope): Envelope =>
        applyOmitNulls(withArgProblems(outcome, request), bound);
      return answer(jobs.submit(submission, shape));
    }
    const call = queue.submit({ ...submission, answer });
    bus.answerIfStalled(call);
    return () => queue.cancel(call);
  } catch (thrown) {
    return answer(failureOf(thrown));
  }
}

function scheduleFor(command: string, parameters: unknown, clock: ClockName): Schedule | undefined {
  if (command === playInput.name)
    return scheduleOf(readTimeline(parseParameters(command, playInput.args, parameters).timeline));
  const spec = builtInNamed(command);
  return spec?.schedule?.(parseParameters(spec.name, spec.args, parameters), clock);
}

function submissionOf(
  { entry, parameters, timeout, job = false }: BoundRequest,
  clock: ClockName,
  waitedMs: number,
): Omit<Submission, "answer"> {
  const { takesTurn = entry.mainThreadRequired, blocksMs = 0 } =
    scheduleFor(entry.name, parameters, clock) ?? {};
  const timeoutMs = timeout ?? (job ? undefined : LIMITS.requestTimeoutMs + blocksMs);
  return {
    command: entry.name,
    parameters,
    takesTurn,
    timeoutMs: timeoutMs && Math.max(1, Math.ceil(timeoutMs - waitedMs)),
    offeredAlone: job || timeout !== undefined,
  };
}
