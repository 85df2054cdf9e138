import { z } from "zod";
import { lazily } from "../util/lazily.ts";
import { parseDate } from "../util/parse-date.ts";
import { LIMITS } from "./limits.ts";

/** A `Date`, milliseconds since 1970, or text such as "2025-12-24 18:30" in the page's time zone. */
export type DateOption = Date | number | string;

function refuseBadDate(given: unknown, context: z.RefinementCtx): void {
  const date = parseDate(given);
  if (typeof date === "string") context.addIssue({ code: "custom", message: date });
}

/** What a user may tell the runtime, through whichever injects it. */
export const runtimeOptions = lazily(() =>
  z.object({
    clock: z.enum(["realtime", "paced", "stepped"]).optional(),
    /** Seeds `Math.random`. Default: 1 on the stepped and paced clocks, and no seeding in real time. */
    seed: z.int().optional(),
    /** Where `Date` starts. It goes on across a reload. Default: 2025-01-01 12:00 UTC when stepped. */
    date: (z.unknown().superRefine(refuseBadDate) as z.ZodType<DateOption, DateOption>).optional(),
    /** Milliseconds for which stepped time stands still for one load. */
    loadTimeout: z.int().min(1).max(LIMITS.stepped.loadTimeoutMs.max).optional(),
    /** False makes the stepped clock draw every frame. The result is the same, only slower. */
    fastForward: z.boolean().optional(),
    /** A CSS selector for the game's canvas, or for an element around it. Default: the largest. */
    canvas: z.string().trim().min(1).optional(),
    /** The iframe that holds the game: its name, a part of its URL or, on one origin, a CSS selector. */
    iframe: z.string().trim().min(1).optional(),
    /** Lets member paths and `field` reach names that start with `_`. */
    privateMembers: z.boolean().optional(),
    /** Allows `eval` and `expression`, and member paths into page globals and the DOM. */
    eval: z.boolean().optional(),
  }),
);

export interface RuntimeOptions extends z.output<ReturnType<typeof runtimeOptions>> {
  mode?: "editor" | "player";
  /** Playwright has injected the runtime, and will connect to its worker. */
  attached?: boolean;
  /** Nobody looks at the page or touches it, so it draws only for a capture, and asks Node less. */
  unwatched?: boolean;
  /** Where the page asks the dev server for its host's address and a credential. */
  hostUrl?: string;
}

export const DEFAULT_SEED = 1;
