import { z } from "zod";
import { wireForm } from "../../client/wire-form.ts";
import { parseParameters } from "../../common/parameters.ts";
import {
  type Condition,
  condition,
  type WireCondition,
} from "../../protocol/commands/condition.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { Recording } from "../../protocol/recording.ts";
import { lazily } from "../../util/lazily.ts";
import type { ExploreProgress } from "./result.ts";

export interface ExploreOptions {
  /** Real time for the search. A late finding gets some more. Default: 60, or none if `frames` is given. */
  seconds?: number;
  /**
   * How many frames the search may play. With the same seed, the same budget gives the same run.
   * With 0 it only looks for failures in `from`.
   */
  frames?: number;
  /** Chooses the input. The game's own seed is that of `attach`. Default: 1. */
  seed?: number;
  /** Conditions that must not hold on any frame. */
  never?: readonly Condition[];
  /** A failure whose message has one of these texts is no finding, such as a file that may be missing. */
  ignore?: readonly string[];
  /** Stops at this many. Default: 10. */
  maxFindings?: number;
  /** The game's address. Default: that of the page, or else that of `from`. */
  url?: string;
  /** A recording, or its file's path. Each run starts at its end. */
  from?: Recording | string;
  /** Allows a game that is not on this machine. */
  allowRemote?: boolean;
  /** Lets through the requests and sockets that could change something on another host. */
  allowRequests?: boolean;
  /** Called a few times a second. */
  onProgress?: (progress: ExploreProgress) => void;
  /** Ends it early. It then resolves with what was found. */
  signal?: AbortSignal;
}

export type CheckedOptions = Omit<ExploreOptions, "never"> &
  Required<Pick<ExploreOptions, "seconds" | "frames" | "seed" | "ignore" | "maxFindings">> & {
    never: WireCondition[];
  };

const { seconds, findings, conditions } = LIMITS.explore;

const plainOptions = lazily(() =>
  z.object({
    seconds: z.number().positive().max(seconds.max).optional(),
    frames: z.int().min(0).default(Infinity),
    seed: z.int().default(1),
    never: z.array(condition()).max(conditions).default([]),
    ignore: z.array(z.string().trim().min(1)).default([]),
    maxFindings: z.int().min(1).max(findings.max).default(findings.default),
    url: z.string().trim().optional(),
    allowRemote: z.boolean().optional(),
    allowRequests: z.boolean().optional(),
  }),
);

export function checkOptions({
  from,
  onProgress,
  signal,
  ...plain
}: ExploreOptions): CheckedOptions {
  // A condition may be a function, or hold a pattern.
  const { parameters } = wireForm({ command: "explore", parameters: plain }) as {
    parameters: unknown;
  };
  const checked = parseParameters("explore", plainOptions(), parameters);
  const limit = checked.seconds ?? (checked.frames === Infinity ? seconds.default : Infinity);
  return { ...checked, seconds: limit, from, onProgress, signal };
}

/** How long past `seconds` a finding that came late may take to be shrunk and played again. */
export function overtimeMs(seconds: number): number {
  const { least, most } = LIMITS.explore.overtimeMs;
  return Math.min(most, Math.max(least, seconds * 1000));
}
