import { withoutNulls } from "../common/envelope.ts";
import { CommandError } from "../protocol/command-error.ts";
import type { Envelope } from "../protocol/envelope.ts";
import type {
  Job,
  JobState,
  JobTicket,
  ProgressReply,
  ProgressReport,
  ReadOptions,
} from "../protocol/job.ts";
import { LIMITS } from "../protocol/limits.ts";
import { clamp } from "../util/numbers.ts";
import { quote } from "../util/text.ts";
import type { Call, CommandQueue, Submission } from "./queue.ts";

/** How long a cancel waits for the handler to return. A later result is kept too. */
const CANCEL_GRACE_MS = 1000;

interface Entry {
  call: Call;
  job: Job;
  /** Gives the handler's outcome the form that the request asked for. */
  shape(outcome: Envelope): Envelope;
  /** Set while a canceled handler has yet to return. */
  handlerReturned?(): void;
}

/** Commands that run detached from the client that sent them. */
export class Jobs {
  readonly #queue: CommandQueue;
  readonly #prefix: string;
  readonly #entries = new Map<string, Entry>();
  /** Oldest first. */
  readonly #finished: string[] = [];

  constructor(queue: CommandQueue, pageId: string) {
    this.#queue = queue;
    this.#prefix = `j${pageId}-`;
  }

  submit(submission: Omit<Submission, "answer">, shape: Entry["shape"]): Envelope<JobTicket> {
    if (this.#entries.size - this.#finished.length >= LIMITS.activeJobs) {
      const message = `${LIMITS.activeJobs} jobs are queued or running, which is the limit. Let one finish, or cancel one.`;
      throw new CommandError("too_many_jobs", message, { limit: LIMITS.activeJobs });
    }
    let entry: Entry | undefined;
    let refusal: Envelope | undefined;
    const call = this.#queue.submit({
      ...submission,
      answer: (outcome, executionTimeMs) => {
        if (entry) this.#finish(entry, outcome, executionTimeMs);
        else refusal = outcome;
      },
    });
    if (refusal?.success === false) return refusal;
    const jobId = `${this.#prefix}${call.id}`;
    entry = { call, shape, job: newJob(jobId, call.command) };
    this.#entries.set(jobId, entry);
    return { success: true, result: { jobId, state: this.get(jobId).state } };
  }

  get(id: string): Job {
    const { call, job } = this.#find(id);
    const state = call.state === "done" ? job.state : call.state;
    return { ...job, state, progress: reportOf(call) };
  }

  async cancel(id: string): Promise<Job> {
    const entry = this.#find(id);
    const { state } = entry.call;
    if (state === "done") return this.get(id);
    this.#queue.cancel(entry.call);
    entry.job.state = "canceled";
    if (state === "running") {
      await new Promise<void>((resolve) => {
        entry.handlerReturned = resolve;
        setTimeout(resolve, CANCEL_GRACE_MS);
      });
    }
    return { ...entry.job, progress: reportOf(entry.call) };
  }

  /** Keeps what a canceled handler returned, such as a wait's last value. */
  handlerReturned(callId: number, outcome: Envelope): void {
    const entry = this.#entries.get(`${this.#prefix}${callId}`);
    if (!entry?.handlerReturned) return;
    const shaped = entry.shape(outcome);
    if (shaped.success)
      Object.assign(entry.job, {
        result: shaped.result,
        warnings: shaped.warnings,
        gameErrors: shaped.gameErrors,
      });
    entry.handlerReturned();
  }

  #finish({ job, shape }: Entry, outcome: Envelope, executionTimeMs: number | null): void {
    const { success, ...fields } = shape(outcome);
    const state: JobState = success ? "completed" : "failed";
    Object.assign(job, fields, { state, executionTimeMs, finishedAt: new Date().toISOString() });
    if (this.#finished.push(job.jobId) > LIMITS.keptJobs) {
      this.#entries.delete(this.#finished.shift() ?? "");
    }
  }

  #find(id: string): Entry {
    const entry = this.#entries.get(String(id).trim());
    if (entry) return entry;
    const message = `No job has the id ${quote(id)}. Jobs end with their page, and the last ${LIMITS.keptJobs} finished ones are kept.`;
    throw new CommandError("unknown_job", message);
  }
}

function newJob(jobId: string, command: string): Job {
  return {
    jobId,
    command,
    state: "queued",
    result: null,
    error: null,
    errorCode: null,
    errorDetails: null,
    details: null,
    progress: null,
    submittedAt: new Date().toISOString(),
    finishedAt: null,
    executionTimeMs: null,
  };
}

/** Reports on the command that holds the queue, unless only another one has reported progress. */
export function progressOf(queue: CommandQueue): ProgressReply {
  const { running } = queue;
  const reporting = [...queue.calls].find(({ progress }) => progress);
  const call = running?.progress ? running : (reporting ?? running);
  return { active: !!call, command: call?.command ?? null, progress: call ? reportOf(call) : null };
}

function reportOf({ progress }: Call): ProgressReport | null {
  if (!progress) return null;
  const { title = null, info = null, current = null, total = null } = progress;
  const share = current !== null && total ? clamp(current / total, 0, 1) : null;
  return { title, info, current, total, pct: share && Math.round(share * 1000) / 10 };
}

/** Applies `omit_nulls`. A value that is not plainly true or false is not guessed at. */
export function shapeRead(body: { warnings?: string[] }, { omit_nulls }: ReadOptions): unknown {
  const choice = String(omit_nulls ?? false)
    .trim()
    .toLowerCase();
  if (choice === "true") return withoutNulls(body);
  if (choice === "false") return body;
  const warning = `omit_nulls is "true" or "false", not ${quote(omit_nulls)}, so nulls were kept.`;
  return { ...body, warnings: [...(body.warnings ?? []), warning] };
}
