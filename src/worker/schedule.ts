import type { Schedule } from "../protocol/command.ts";
import { builtInNamed } from "../protocol/commands/index.ts";
import { parseParameters } from "../protocol/parameters.ts";
import type { ClockName } from "../protocol/status.ts";
import type { BoundRequest } from "./request.ts";

export function scheduleOf({ entry, parameters }: BoundRequest, clock: ClockName): Schedule {
  const spec = builtInNamed(entry.name);
  return (
    spec?.schedule?.(parseParameters(spec.name, spec.args, parameters), clock) ?? {
      takesTurn: entry.mainThreadRequired,
      blocksMs: 0,
    }
  );
}
