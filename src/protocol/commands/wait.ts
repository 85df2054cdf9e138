import { z } from "zod";
import { lazily } from "../../util/lazily.ts";
import { clamp } from "../../util/numbers.ts";
import { allowanceMs, declare } from "../command.ts";
import { LIMITS } from "../limits.ts";
import { type Capture, checkVia, gameViewParameters } from "./capture.ts";
import { condition, everyPartOf, type Op } from "./condition.ts";

export type WaitState =
  "pending" | "met" | "timedOut" | "interrupted" | "canceled" | "failed" | "not_found";

export interface WaitSample {
  value: unknown;
  elapsedMs: number;
  frame: number;
}

export interface WaitResult {
  state: WaitState;
  met: boolean;
  timedOut: boolean;
  member?: string;
  op?: Op;
  /** In words, for a condition that is not on one member, and for every one in `list_waits`. */
  condition?: string;
  /** The value last observed. A compound condition's is the list of its parts' values. */
  value?: unknown;
  initialValue?: unknown;
  elapsedMs?: number;
  framesObserved?: number;
  /** The frame on which the wait ended, or the latest one while it is pending. */
  frame?: number;
  /** The condition came to hold after `frame` and before the next. */
  betweenFrames?: true;
  note?: string;
  /** How many objects a member's target or type matched, if more than one. The first was read. */
  matchCount?: number;
  capture?: Capture;
  /** The members that `report` named, by path. */
  report?: Record<string, unknown>;
  /** Why any of them could not be read. */
  reportErrors?: Record<string, string>;
  history?: WaitSample[];
  /** Why the wait ended abnormally. */
  error?: string;
  /** Set on a failed wait whose condition asks what cannot be known of this page. */
  errorCode?: "unsupported";
  /** Why the follow-up failed, though the condition held. */
  onMetError?: string;
  waitId?: string;
}

/** The result for a wait of which nothing but its fate is known. */
export function bareWaitResult(state: WaitState, rest: Partial<WaitResult>): WaitResult {
  return { state, met: false, timedOut: false, ...rest };
}

/** How the ids of one page load's waits begin. */
export function waitIdPrefix(pageId: string): string {
  return `w${pageId}-`;
}

export function unknownWait(waitId: string): WaitResult {
  const note = `No wait has this id. Waits end with their page, and the last ${LIMITS.keptWaits} finished ones are kept.`;
  return bareWaitResult("not_found", { waitId, note });
}

const stripFrames = lazily(() => z.int().min(0).default(0));

const onMetCapture = lazily(() =>
  gameViewParameters()
    .extend({
      view: z.enum(["game", "scene"]).default("game").describe("Which view to capture"),
      before: stripFrames().describe("Make a filmstrip with this many frames before the trigger"),
      after: stripFrames().describe("Make a filmstrip with this many frames after the trigger"),
    })
    .superRefine(checkVia)
    .refine(
      ({ view, source, target }) =>
        view === "game" || (source === "camera" && target === undefined),
      'source and target apply to view "game" alone.',
    )
    .refine(
      ({ before, after }) => before + 1 + after <= LIMITS.filmstripFrames,
      `A filmstrip has at most ${LIMITS.filmstripFrames} frames, the trigger included.`,
    ),
);

export type OnMetCapture = z.output<ReturnType<typeof onMetCapture>>;

const { waitTimeoutS, pollIntervalMs } = LIMITS;

const waitParameters = lazily(() =>
  z
    .object({
      condition: condition().describe("What to wait for"),
      timeout_s: z
        .number()
        .optional()
        .meta({
          description: `Seconds to wait, clamped to ${waitTimeoutS.min}–${waitTimeoutS.max}`,
          default: waitTimeoutS.default,
        }),
      poll_interval_ms: z
        .number()
        .optional()
        .describe(
          `Check this often (${pollIntervalMs.min}–${pollIntervalMs.max}), not every frame`,
        ),
      on_met: z
        .object({
          capture: onMetCapture().optional().describe("Capture the frame"),
          pause: z.boolean().default(false).describe("Pause on the frame"),
        })
        .refine(
          ({ capture, pause }) => !(pause && capture?.after),
          "pause stops time on the trigger, so no frames would come for capture.after. Drop one.",
        )
        .optional()
        .describe("What to do on the very frame on which the condition first holds"),
      return_history: z
        .boolean()
        .default(false)
        .describe(`Include the last ${LIMITS.historySamples} observed values`),
      tolerate_missing: z
        .boolean()
        .default(false)
        .describe("Keep waiting while the type, object or member does not exist"),
      async: z.boolean().default(false).describe("Return a waitId at once and leave the queue"),
      timeout_frames: z
        .int()
        .min(0)
        .optional()
        .describe("Frames to wait. Given alone, no limit in seconds applies."),
      fail_if: condition().optional().describe("The wait fails if this ever holds"),
      report: z
        .array(z.string())
        .max(LIMITS.reportedMembers)
        .optional()
        .describe("More member paths to read on the frame on which the wait ends"),
    })
    .refine(
      ({ poll_interval_ms, fail_if, condition: whole }) =>
        poll_interval_ms === undefined ||
        !(fail_if || everyPartOf(whole).some((part) => part.condition.for_frames)),
      "fail_if and for_frames must see every frame, so they do not go with poll_interval_ms.",
    ),
);

export type WaitParameters = z.output<ReturnType<typeof waitParameters>>;
export type WaitRequest = Omit<z.input<ReturnType<typeof waitParameters>>, "condition" | "async">;

/** Before clamping. A wait with a limit in frames has none in seconds, unless it asks for one. */
export function timeoutSecondsOf({
  timeout_s,
  timeout_frames,
}: WaitParameters): number | undefined {
  return timeout_s ?? (timeout_frames === undefined ? waitTimeoutS.default : undefined);
}

function longestMs(parameters: WaitParameters): number {
  const seconds = timeoutSecondsOf(parameters);
  if (seconds === undefined) return allowanceMs(parameters.timeout_frames ?? 0, waitTimeoutS.max);
  return clamp(seconds, 0, waitTimeoutS.max) * 1000;
}

export const waitFor = declare<WaitResult>()({
  name: "wait_for",
  description: "Wait until a condition holds, and capture or pause on that very frame.",
  tags: ["wait"],
  mainThreadRequired: false,
  readOnly: true,
  args: waitParameters,
  needsFrames: () => true,
  schedule: (parameters) => ({
    takesTurn: true,
    blocksMs: parameters.async ? 0 : longestMs(parameters),
  }),
});

const waitId = lazily(() => z.string().trim().describe("The id that wait_for returned"));

export const waitStatus = declare<WaitResult>()({
  name: "wait_status",
  description: "Get the state or result of an async wait.",
  tags: ["wait"],
  mainThreadRequired: false,
  readOnly: true,
  args: () =>
    z.object({
      wait_id: waitId(),
      block: z.boolean().default(false).describe("Answer when the wait ends"),
    }),
  needsFrames: ({ block }) => block,
  schedule: ({ block }, clock) => ({
    takesTurn: block && clock === "stepped",
    blocksMs: block ? waitTimeoutS.max * 1000 : 0,
  }),
});

export const waitCancel = declare<WaitResult>()({
  name: "wait_cancel",
  description: "Cancel a wait. One that has already ended keeps its result.",
  tags: ["wait"],
  mainThreadRequired: false,
  readOnly: true,
  args: () => z.object({ wait_id: waitId() }),
});

export const listWaits = declare<{ waits: WaitResult[] }>()({
  name: "list_waits",
  description: "List the finished waits that are kept, then the active ones, without images.",
  tags: ["wait"],
  mainThreadRequired: false,
  readOnly: true,
  args: () => z.object({}),
});
