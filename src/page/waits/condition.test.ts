import fc from "fast-check";
import { expect, test } from "vitest";
import { compileCondition } from "./condition.ts";
import { conditionOf } from "./predicate.ts";

const NAMES = ["a", "b", "c"];
const MISSING = null;

const { condition } = fc.letrec((tie) => {
  const parts = fc.array(tie("condition"), { minLength: 1, maxLength: 3 });
  const bare = fc.oneof(
    { maxDepth: 3 },
    fc.record({
      member: fc.constantFrom(...NAMES),
      op: fc.constantFrom("equals", "changed"),
      value: fc.nat(1),
    }),
    fc.record({ all: parts }),
    fc.record({ any: parts }),
    fc.record({ sequence: parts }),
    fc.record({ not: tie("condition") }),
  );
  const frames = fc.oneof(
    fc.constant({}),
    fc.constant({}),
    fc.record({ for_frames: fc.integer({ min: 1, max: 3 }) }),
  );
  return { condition: fc.tuple(bare, frames).map(([kind, rest]) => ({ ...kind, ...rest })) };
});

const value = fc.constantFrom(0, 0, 0, 1, 1, 1, MISSING);
const trace = fc.array(fc.record({ a: value, b: value, c: value }), {
  minLength: 2,
  maxLength: 14,
});

/**
 * Whether the condition holds on frame `now`, straight from the whole trace: true, false, or
 * undefined if that cannot be told. It was armed just after frame `armed`.
 */
function model(part, frames, armed, now) {
  const { for_frames: run, ...rest } = part;
  if (run) {
    const recent = Array.from({ length: run }, (_, back) => now - back);
    const steady = recent.every((frame) => frame > armed && model(rest, frames, armed, frame));
    return model(rest, frames, armed, now) && steady;
  }
  if (part.not) {
    const inner = model(part.not, frames, armed, now);
    return inner === undefined ? undefined : !inner;
  }
  if (part.all || part.any) {
    const found = (part.all ?? part.any).map((inner) => model(inner, frames, armed, now));
    if (found.includes(Boolean(part.any))) return Boolean(part.any);
    return found.includes(undefined) ? undefined : !part.any;
  }
  if (part.sequence) {
    let [from, earliest] = [armed, armed];
    for (const step of part.sequence) {
      let frame = earliest;
      while (frame <= now && !model(step, frames, from, frame)) frame++;
      if (frame > now) return earliest > now ? false : model(step, frames, from, now);
      [from, earliest] = [frame, frame + 1];
    }
    return true;
  }
  const current = frames[now][part.member];
  if (current === MISSING) return undefined;
  if (part.op === "equals") return current === part.value;
  return (
    current !== frames.slice(armed).find((frame) => frame[part.member] !== MISSING)[part.member]
  );
}

function compile(whole, read) {
  return compileCondition(whole, "condition", ({ member, op, value: operand }, path) => {
    const observe = () => {
      if (read(member) === MISSING) throw new Error("missing");
      return { value: read(member), identity: read(member) };
    };
    const holds = (seen, first) =>
      op === "changed" ? seen.value !== first.value : seen.value === operand;
    return conditionOf({ text: member, read: observe, holds }, path, String);
  });
}

test("compound conditions agree with a plain model, however often they are evaluated", () => {
  fc.assert(
    fc.property(condition, trace, fc.boolean(), (whole, frames, samplesBetween) => {
      let now = 0;
      const compiled = compile(whole, (member) => frames[now][member]);
      let evaluation = compiled.evaluate(undefined, { frame: 0, isFrame: false });
      for (;;) {
        if (samplesBetween)
          evaluation = compiled.evaluate(evaluation, { frame: now, isFrame: false });
        expect(evaluation.holds).toBe(model(whole, frames, 0, now));
        if (!evaluation.holds) expect(compiled.explain(evaluation)).not.toEqual([]);
        if (++now === frames.length) return;
        // An evaluation that is thrown away, as when the stage is rendered twice, leaves no trace.
        compiled.evaluate(evaluation, { frame: now, isFrame: true });
        evaluation = compiled.evaluate(evaluation, { frame: now, isFrame: true });
      }
    }),
    { seed: 1, numRuns: 3000 },
  );
});
