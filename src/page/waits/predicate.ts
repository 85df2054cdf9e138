import { isCommandError } from "../../protocol/command-error.ts";
import { quote } from "../../util/text.ts";
import { NotYetError } from "../scene/lookup-error.ts";
import type { Condition, Evaluation, Problem } from "./condition.ts";

/** What a predicate read of the game. */
export interface Observation {
  /** As a result shows it. */
  value: unknown;
  /** The game's own value. It has changed when `Object.is` says so. */
  identity: unknown;
  note?: string;
  matchCount?: number;
  /** A sentence on why the value is what it is. It may be costly, so only an explanation asks. */
  detail?(): string;
}

/** A condition that has no parts: it reads one thing of the game and tests it. */
export interface Predicate<Seen extends Observation = Observation> {
  text: string;
  /** It may return its error rather than throw it, which is cheaper on every frame. */
  read(): Seen | Error;
  /** `first` is the wait's first observation. Undefined if it cannot be told yet. */
  holds(seen: Seen, first: Seen): boolean | undefined;
  /** If the last read found no target: why that may be on the screen all the same. */
  whyBlind?(): string | undefined;
}

interface PredicateState<Seen> extends Evaluation {
  first?: Seen;
  latest?: Seen;
  changedOnFrame?: number;
}

/** Makes a predicate a leaf of a condition's tree. `describe` words whatever it throws. */
export function conditionOf<Seen extends Observation>(
  predicate: Predicate<Seen>,
  path: string,
  describe: (thrown: unknown) => string,
): Condition<PredicateState<Seen>> {
  const problemOf = (thrown: unknown): Problem => ({
    kind: kindOf(thrown),
    describe: () => describe(thrown),
  });
  return {
    text: predicate.text,
    evaluate: (previous, { frame }) => {
      let { first, latest, changedOnFrame } = previous ?? {};
      let holds: boolean | undefined;
      let problem: Problem | undefined;
      try {
        const seen = predicate.read();
        if (seen instanceof Error) {
          problem = problemOf(seen);
        } else {
          if (latest && !Object.is(latest.identity, seen.identity)) changedOnFrame = frame;
          latest = seen;
          first ??= seen;
          holds = predicate.holds(seen, first);
        }
      } catch (thrown) {
        problem = problemOf(thrown);
      }
      const { value, note, matchCount } = latest ?? {};
      return { holds, problem, value, note, matchCount, first, latest, changedOnFrame };
    },
    explain: ({ holds, latest, changedOnFrame }) => {
      const change =
        changedOnFrame === undefined
          ? "it never changed"
          : `it last changed on frame ${changedOnFrame}`;
      const seen = latest
        ? `the last value was ${quote(latest.value)}, and ${change}`
        : "it could never be read";
      const sentence = `${path} (${predicate.text}) ${holds ? "held" : "did not hold"}: ${seen}.`;
      return latest?.detail ? [sentence, latest.detail()] : [sentence];
    },
  };
}

function kindOf(thrown: unknown): Problem["kind"] {
  if (thrown instanceof NotYetError) return "missing";
  return isCommandError(thrown) && thrown.errorCode === "unsupported" ? "unsupported" : "error";
}
