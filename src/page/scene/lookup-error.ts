import { CommandError } from "../../protocol/command-error.ts";

/** Something is not there, or cannot be compared, yet. `tolerate_missing` retries only these. */
export class NotYetError extends CommandError {}
