import { z } from "zod";

/** What a user may tell the runtime, through whichever injects it. */
export const runtimeOptions = z.object({
  clock: z.enum(["realtime", "stepped"]).optional(),
  /** Allows `eval` and `expression`, and member paths into page globals and the DOM. */
  eval: z.boolean().optional(),
});

export interface RuntimeOptions extends z.output<typeof runtimeOptions> {
  mode?: "editor" | "player";
  /** The WebSocket URL of a Node host, with the page's credential in it. */
  hostUrl?: string;
}

/** The global that holds the options while the runtime script starts. */
export const OPTIONS_GLOBAL = "__sameframeOptions";
