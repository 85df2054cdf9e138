import type { Envelope } from "../protocol/envelope.ts";
import { describeUncontrolled } from "../protocol/status.ts";

/** What an answer says beside its result or error, as sentences for a person or an agent. */
export function asidesOf({ warnings = [], uncontrolled }: Envelope): string[] {
  return [...warnings, ...(uncontrolled ? [describeUncontrolled(uncontrolled)] : [])];
}
