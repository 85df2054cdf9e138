import { LIMITS } from "../../protocol/limits.ts";
import { quote } from "../../util/text.ts";
import type { Runtime } from "../runtime.ts";
import { type Reading, show } from "../values/members.ts";
import type { Check, Verdict } from "./check.ts";

/** What a leaf reads of the game. `identity` changes when the value does. */
export interface Observation {
  value: unknown;
  identity: unknown;
  note?: string;
  matchCount?: number;
  /** A sentence on why the value is what it is. It may be costly, so only an explanation asks. */
  detail?(): string;
}

export function observed(reading: Reading, runtime: Runtime): Observation & { reading: Reading } {
  const value = show(reading, runtime, LIMITS.waitValueLength);
  return {
    value,
    identity: reading.value,
    note: reading.note,
    matchCount: reading.matchCount,
    reading,
  };
}

export interface Probe<Seen extends Observation> {
  text: string;
  observe(): Seen | Error;
  /** `first` is the first observation of the wait. */
  judge(seen: Seen, first: Seen): boolean;
}

interface LeafVerdict<Seen> extends Verdict {
  first?: Seen;
  latest?: Seen;
  changedOnFrame?: number;
}

/** The check for one probe. Whatever the probe throws becomes a problem through `problemOf`. */
export function leafCheck<Seen extends Observation>(
  probe: Probe<Seen>,
  path: string,
  problemOf: (thrown: unknown) => Verdict["problem"],
): Check<LeafVerdict<Seen>> {
  return {
    text: probe.text,
    look: (previous, { frame }) => {
      let { first, latest, changedOnFrame } = previous ?? {};
      let [holds, problem]: [Verdict["holds"], Verdict["problem"]] = [undefined, undefined];
      try {
        const seen = probe.observe();
        if (seen instanceof Error) {
          problem = problemOf(seen);
        } else {
          if (latest && !Object.is(latest.identity, seen.identity)) changedOnFrame = frame;
          latest = seen;
          first ??= seen;
          holds = probe.judge(seen, first);
        }
      } catch (thrown) {
        problem = problemOf(thrown);
      }
      return {
        holds,
        problem,
        value: latest?.value,
        note: latest?.note,
        matchCount: latest?.matchCount,
        first,
        latest,
        changedOnFrame,
      };
    },
    explain: ({ holds, latest, changedOnFrame }) => {
      const change =
        changedOnFrame === undefined
          ? "it never changed"
          : `it last changed on frame ${changedOnFrame}`;
      const seen = latest
        ? `the last value was ${quote(latest.value)}, and ${change}`
        : "it could never be read";
      const sentence = `${path} (${probe.text}) ${holds ? "held" : "did not hold"}: ${seen}.`;
      return latest?.detail ? [sentence, latest.detail()] : [sentence];
    },
  };
}
