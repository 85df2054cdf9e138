// A condition is a tree. Its leaves are predicates, which read the game (predicate.ts); this file has
// the nodes above them: `all`, `any`, `not`, `sequence` and `for_frames`.
//
// A condition keeps no state. What it must remember, such as the length of a streak, is in the
// evaluation that it returns and gets back next time. So an evaluation can be thrown away, as it
// is when the game renders twice in one frame.

import { partsOf, type WireCondition } from "../../protocol/commands/condition.ts";

export interface Moment {
  frame: number;
  /** False between frames. */
  isFrame: boolean;
}

/** Why the game could not be read. */
export interface Problem {
  /** Only what is `missing` may yet appear. `unsupported` is what we cannot know of this page. */
  kind: "missing" | "error" | "unsupported";
  describe(): string;
}

export interface Evaluation {
  /** Undefined if it is unknown, as for a missing member. `not` does not turn that into true. */
  holds: boolean | undefined;
  /** The latest value that was read, as plain JSON. Undefined before the first. */
  value?: unknown;
  problem?: Problem;
  note?: string;
  matchCount?: number;
}

export interface Condition<State extends Evaluation = Evaluation> {
  /** The condition in words. */
  readonly text: string;
  evaluate(previous: State | undefined, moment: Moment): State;
  /** A sentence for each part that decided the evaluation. */
  explain(evaluation: State): string[];
}

/**
 * `path` is its place in the request, such as `condition.all[1]`. `isNegated` says that it is under
 * an odd number of `not`.
 */
export function compileCondition(
  given: WireCondition,
  path: string,
  compileLeaf: (leaf: WireCondition, path: string, isNegated: boolean) => Condition,
  isNegated = false,
): Condition {
  const parts = partsOf(given).map(({ condition: part, path: [key, index] }) =>
    compileCondition(
      part,
      `${path}.${key}${index === undefined ? "" : `[${index}]`}`,
      compileLeaf,
      isNegated !== (key === "not"),
    ),
  );
  const condition =
    parts.length === 0 ? compileLeaf(given, path, isNegated) : combine(given, parts);
  return given.for_frames === undefined ? condition : forFrames(condition, given.for_frames, path);
}

export function worstProblem(evaluations: (Evaluation | undefined)[]): Problem | undefined {
  const problems = evaluations.flatMap((evaluation) => evaluation?.problem ?? []);
  return (
    problems.find(({ kind }) => kind === "unsupported") ??
    problems.find(({ kind }) => kind === "error") ??
    problems[0]
  );
}

function combine(given: WireCondition, parts: Condition[]): Condition {
  if ("sequence" in given) return sequence(parts);
  if ("not" in given) return not(parts[0] as Condition);
  return allOrAny("all" in given ? "all" : "any", parts);
}

function not(part: Condition): Condition {
  const negated = (evaluation: Evaluation): Evaluation => ({
    ...evaluation,
    holds: evaluation.holds === undefined ? undefined : !evaluation.holds,
  });
  return {
    text: `not (${part.text})`,
    evaluate: (previous, moment) => negated(part.evaluate(previous && negated(previous), moment)),
    explain: (evaluation) => part.explain(negated(evaluation)),
  };
}

function allOrAny(
  name: "all" | "any",
  parts: Condition[],
): Condition<Evaluation & { parts: Evaluation[] }> {
  // One true part decides `any`, and one false part decides `all`.
  const decisive = name === "any";
  return {
    text: `${name} of (${parts.map(({ text }) => text).join(", ")})`,
    evaluate: (previous, moment) => {
      // No part is skipped, so that `changed` and `for_frames` miss no frame.
      const results = parts.map((part, index) => part.evaluate(previous?.parts[index], moment));
      const truths = results.map(({ holds }) => holds);
      const otherwise = truths.includes(undefined) ? undefined : !decisive;
      return {
        holds: truths.includes(decisive) ? decisive : otherwise,
        value: results.map(({ value }) => value ?? null),
        problem: worstProblem(results),
        note: results.find(({ note }) => note)?.note,
        matchCount: results.find(({ matchCount }) => matchCount)?.matchCount,
        parts: results,
      };
    },
    explain: (evaluation) =>
      parts.flatMap((part, index) => {
        const own = evaluation.parts[index] as Evaluation;
        return Boolean(own.holds) === Boolean(evaluation.holds) ? part.explain(own) : [];
      }),
  };
}

interface SequenceState extends Evaluation {
  /** How many steps have held, and the frame of the last that did. */
  done: number;
  doneOnFrame: number;
  /** Of the step that is awaited. */
  current: Evaluation;
}

function sequence(steps: Condition[]): Condition<SequenceState> {
  return {
    text: `in turn (${steps.map(({ text }) => text).join(", ")})`,
    evaluate: (previous, moment) => {
      const { done = 0, doneOnFrame = -1 } = previous ?? {};
      if (previous && (done === steps.length || moment.frame === doneOnFrame)) return previous;
      const current = (steps[done] as Condition).evaluate(previous?.current, moment);
      if (!current.holds) return { ...current, done, doneOnFrame, current };
      // The next step gets its baseline now, so that `changed` sees a change on the very next frame.
      const next = steps[done + 1]?.evaluate(undefined, { ...moment, isFrame: false });
      // What that step reads may still appear before its first frame, unless it is unsupported.
      const problem = next?.problem?.kind === "unsupported" ? next.problem : current.problem;
      const advanced = { done: done + 1, doneOnFrame: moment.frame, current: next ?? current };
      return { ...current, holds: !next, problem, ...advanced };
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
  part: Condition,
  frames: number,
  path: string,
): Condition<Evaluation & { inner: Evaluation; streak: number; longest: number }> {
  return {
    text: `${part.text} for ${frames} frames`,
    evaluate: (previous, moment) => {
      const inner = part.evaluate(previous?.inner, moment);
      let { streak = 0, longest = 0 } = previous ?? {};
      if (moment.isFrame) streak = inner.holds ? streak + 1 : 0;
      longest = Math.max(longest, streak);
      return { ...inner, holds: inner.holds && streak >= frames, inner, streak, longest };
    },
    explain: ({ inner, longest }) => [
      ...part.explain(inner),
      `The longest run of ${path} was ${longest} of ${frames} frames.`,
    ],
  };
}
