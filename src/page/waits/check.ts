import { partsOf, type WireCondition } from "../../protocol/commands/condition.ts";

export interface Moment {
  frame: number;
  /** False for a look between frames. */
  isFrame: boolean;
}

/** What one look at the game found. It also carries all that the next look needs to remember. */
export interface Verdict {
  /** Undefined if it cannot be told, as of a missing member. `not` does not turn that into true. */
  holds: boolean | undefined;
  /** The latest value that was observed, as plain JSON. Undefined before the first. */
  value?: unknown;
  /** Set if this look failed somewhere. `mayPass` says that a later one might not. */
  problem?: { describe(): string; mayPass: boolean };
  note?: string;
  matchCount?: number;
}

/** A look changes nothing, so it can be thrown away and taken again. */
export interface Check<Own extends Verdict = Verdict> {
  /** The condition in words. */
  readonly text: string;
  look(previous: Own | undefined, moment: Moment): Own;
  /** A sentence for each part that is the reason for the verdict. */
  explain(verdict: Own): string[];
}

/** Makes the check for a condition that has no parts. `path` is its place, such as `condition.all[1]`. */
export type LeafCompiler = (condition: WireCondition, path: string) => Check;

export function compileCheck(condition: WireCondition, path: string, leaf: LeafCompiler): Check {
  const parts = partsOf(condition).map(({ condition: part, path: [key, index] }) =>
    compileCheck(part, `${path}.${key}${index === undefined ? "" : `[${index}]`}`, leaf),
  );
  const check = parts.length === 0 ? leaf(condition, path) : combine(condition, parts);
  return condition.for_frames === undefined ? check : forFrames(check, condition.for_frames, path);
}

function combine(condition: WireCondition, parts: Check[]): Check {
  if ("sequence" in condition) return sequence(parts);
  if ("not" in condition) return not(parts[0] as Check);
  return "all" in condition ? junction("all", parts, false) : junction("any", parts, true);
}

function not(part: Check): Check {
  const negated = (verdict: Verdict): Verdict => ({
    ...verdict,
    holds: verdict.holds === undefined ? undefined : !verdict.holds,
  });
  return {
    text: `not (${part.text})`,
    look: (previous, moment) => negated(part.look(previous && negated(previous), moment)),
    explain: (verdict) => part.explain(negated(verdict)),
  };
}

/** `decisive` is the value of which one part is enough: false for `all`, true for `any`. */
function junction(
  name: string,
  parts: Check[],
  decisive: boolean,
): Check<Verdict & { parts: Verdict[] }> {
  return {
    text: `${name} of (${parts.map(({ text }) => text).join(", ")})`,
    look: (previous, moment) => {
      // Every part is looked at on every frame, so that baselines and streaks miss nothing.
      const verdicts = parts.map((part, index) => part.look(previous?.parts[index], moment));
      const found = verdicts.map(({ holds }) => holds);
      const problems = verdicts.flatMap(({ problem }) => problem ?? []);
      return {
        holds: found.includes(decisive)
          ? decisive
          : found.includes(undefined)
            ? undefined
            : !decisive,
        value: verdicts.map(({ value }) => value ?? null),
        problem: problems.find(({ mayPass }) => !mayPass) ?? problems[0],
        note: verdicts.find(({ note }) => note)?.note,
        matchCount: verdicts.find(({ matchCount }) => matchCount)?.matchCount,
        parts: verdicts,
      };
    },
    explain: (verdict) =>
      parts.flatMap((part, index) => {
        const own = verdict.parts[index] as Verdict;
        return Boolean(own.holds) === Boolean(verdict.holds) ? part.explain(own) : [];
      }),
  };
}

interface Progress extends Verdict {
  /** How many steps have held, and the frame of the last that did. */
  done: number;
  doneOnFrame: number;
  current: Verdict;
}

function sequence(steps: Check[]): Check<Progress> {
  return {
    text: `in turn (${steps.map(({ text }) => text).join(", ")})`,
    look: (previous, moment) => {
      const { done = 0, doneOnFrame = -1 } = previous ?? {};
      if (previous && (done === steps.length || moment.frame === doneOnFrame)) return previous;
      const current = (steps[done] as Check).look(previous?.current, moment);
      const { holds, value, problem, note } = current;
      if (!holds) return { holds, value, problem, note, done, doneOnFrame, current };
      // The next step gets its baseline now, so that `changed` sees a change on the very next frame.
      const next = steps[done + 1]?.look(undefined, { ...moment, isFrame: false });
      const advanced = { done: done + 1, doneOnFrame: moment.frame, current: next ?? current };
      return { holds: !next, value, problem, note, ...advanced };
    },
    explain: ({ done, doneOnFrame, current }) => [
      ...(done > 0
        ? [`${done} of ${steps.length} steps held, the last on frame ${doneOnFrame}.`]
        : []),
      ...(steps[done]?.explain(current) ?? []),
    ],
  };
}

function forFrames(
  part: Check,
  frames: number,
  path: string,
): Check<Verdict & { inner: Verdict; streak: number; longest: number }> {
  return {
    text: `${part.text} for ${frames} frames`,
    look: (previous, moment) => {
      const inner = part.look(previous?.inner, moment);
      let { streak = 0, longest = 0 } = previous ?? {};
      if (moment.isFrame) streak = inner.holds ? streak + 1 : 0;
      longest = Math.max(longest, streak);
      const { value, problem, note } = inner;
      return {
        holds: inner.holds && streak >= frames,
        value,
        problem,
        note,
        inner,
        streak,
        longest,
      };
    },
    explain: ({ inner, longest }) => [
      ...part.explain(inner),
      `The longest run of ${path} was ${longest} of ${frames} frames.`,
    ],
  };
}
