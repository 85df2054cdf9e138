import { z } from "zod";
import { lazily } from "../util/lazily.ts";

/** The parameters of a command that declares `requiresConfirm`. */
export const gateParameters = lazily(() => ({
  confirm: z.boolean().default(false).describe("Apply the change. Without it the call is refused."),
  dry_run: z.boolean().default(false).describe("Preview the change and apply nothing"),
}));
