import { describeGameError, describeUncontrolled } from "../common/sentences.ts";
import type { Envelope } from "../protocol/envelope.ts";

/** What an answer says beside its result or error, as sentences for a person or an agent. */
export function asidesOf({ warnings = [], gameErrors = [], uncontrolled }: Envelope): string[] {
  return [
    ...gameErrors.map(describeGameError),
    ...warnings,
    ...(uncontrolled ? [describeUncontrolled(uncontrolled)] : []),
  ];
}
