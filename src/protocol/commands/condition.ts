import { z } from "zod";
import { lazily } from "../../util/lazily.ts";
import { composed } from "../../util/text.ts";
import { messageOf } from "../command-error.ts";
import { LIMITS } from "../limits.ts";
import { checkOneOwner, type MemberSource, memberOwner, type Target } from "./target.ts";

const OPS = [
  "equals",
  "notEquals",
  "greaterThan",
  "lessThan",
  "greaterOrEqual",
  "lessOrEqual",
  "contains",
  "matches",
  "changed",
] as const;

export type Op = (typeof OPS)[number];
export type Operand = string | number | boolean | null;

export interface MemberCondition<Value = Operand> extends MemberSource {
  op?: Op;
  value?: Value;
}

export interface StateCondition {
  target: Target;
  is: "visible" | "hidden" | "clickable" | "attached";
  min_alpha?: number;
}

export interface SoundCondition {
  sound: string;
  since?: number;
}

export interface CountCondition {
  target: Target;
  count: number;
}

/** `Code` and `Value` are what the typed client takes beyond JSON. */
type ConditionOf<Code, Value> =
  | Code
  | ({ for_frames?: number } & (
      | MemberCondition<Operand | Value>
      | StateCondition
      | SoundCondition
      | CountCondition
      | { expression: string | Code }
      | { all: readonly ConditionOf<Code, Value>[] }
      | { any: readonly ConditionOf<Code, Value>[] }
      | { not: ConditionOf<Code, Value> }
      | { sequence: readonly ConditionOf<Code, Value>[] }
    ));

/** A function is sent as its source, so it sees the page's names and none of the caller's. */
export type Condition = ConditionOf<() => unknown, bigint | RegExp>;

/** A condition as it reaches the page. */
export type WireCondition = ConditionOf<never, never>;

/** Each kind of condition by the key that makes it one, with the other keys that it takes. */
const KINDS: Record<string, readonly string[]> = {
  member: ["target", "findType", "op", "value"],
  is: ["target", "min_alpha"],
  sound: ["since"],
  count: ["target"],
  expression: [],
  all: [],
  any: [],
  not: [],
  sequence: [],
};

const parts = lazily(() => z.lazy(() => z.array(part()).min(1, "Give at least one condition.")));

const part = lazily(
  (): z.ZodType =>
    z
      .object({
        member: z
          .string()
          .optional()
          .describe("A dotted member path, such as Health.CurrentHealth"),
        ...memberOwner(),
        op: z.enum(OPS).optional().describe("How to compare the member. Default: equals."),
        value: z
          .union([z.string(), z.number(), z.boolean(), z.null()], {
            error: "Expected a string, a number, a boolean or null.",
          })
          .optional()
          .describe("The operand, coerced to the member's type. Every op but changed needs it."),
        is: z
          .enum(["visible", "hidden", "clickable", "attached"])
          .optional()
          .describe("The state of target"),
        count: z.int().min(0).optional().describe("How many objects match target"),
        min_alpha: z
          .number()
          .min(0)
          .max(1)
          .optional()
          .describe("The least alpha that counts as visible"),
        sound: z
          .string()
          .trim()
          .min(1, "Give the sound's file name or URL.")
          .optional()
          .describe("Holds once a sound has started whose URL ends so, with or without extension"),
        since: z.int().min(0).optional().describe("Only sounds of the frames after this one count"),
        expression: z.string().optional().describe("JavaScript that holds when it is truthy"),
        all: parts().optional().describe("Holds while every one of these does"),
        any: parts().optional().describe("Holds while one of these does"),
        not: z.lazy(part).optional().describe("Holds while this does not"),
        sequence: parts()
          .optional()
          .describe("Holds once these have held in turn, on different frames"),
        for_frames: z.int().min(1).optional().describe("It must hold on this many frames in a row"),
      })
      .superRefine(checkOneOwner)
      .superRefine(checkKeys),
);

function checkKeys(
  condition: Partial<MemberCondition & StateCondition>,
  context: z.RefinementCtx,
): void {
  const refuse = (message: string, ...path: string[]): void =>
    context.addIssue({ code: "custom", path, message });
  const keys = Object.keys(condition).filter((key) => key !== "for_frames");
  const [kind, ...otherKinds] = keys.filter((key) => key in KINDS);
  if (kind === undefined || otherKinds.length > 0) {
    refuse(`A condition has exactly one of: ${Object.keys(KINDS).join(", ")}.`);
    return;
  }
  for (const key of keys) {
    if (key !== kind && !KINDS[kind]?.includes(key)) refuse(`It does not go with ${kind}.`, key);
  }
  const { op = "equals", value, target } = condition;
  if ((kind === "is" || kind === "count") && target === undefined)
    refuse(`Required with ${kind}.`, "target");
  if (kind !== "member" || op === "changed") return;
  if (value === undefined) {
    refuse(`Required for op "${op}". Give a value (null counts), or use op "changed".`, "value");
  } else if (op === "matches") {
    try {
      patternOf(value);
    } catch (thrown) {
      refuse(messageOf(thrown), "value");
    }
  }
}

/** The operand of `matches`: a pattern, bare or as `/pattern/flags`. */
export function patternOf(operand: Operand): RegExp {
  const [, source = String(operand), flags] = /^\/(.+)\/([gimsuv]*)$/s.exec(String(operand)) ?? [];
  return new RegExp(composed(source), flags);
}

export interface Placed {
  condition: WireCondition;
  path: (string | number)[];
}

/** A condition's own parts, each with its path below it. */
export function partsOf(condition: WireCondition): Placed[] {
  if ("not" in condition) return [{ condition: condition.not, path: ["not"] }];
  return Object.entries(condition).flatMap(([key, list]) =>
    Array.isArray(list) ? list.map((item, index) => ({ condition: item, path: [key, index] })) : [],
  );
}

/** A condition and all that is in it, outermost first. */
export function everyPartOf(condition: WireCondition): (Placed & { depth: number })[] {
  const all: (Placed & { depth: number })[] = [{ condition, path: [], depth: 1 }];
  for (const { condition: outer, path, depth } of all) {
    for (const inner of partsOf(outer)) {
      all.push({ ...inner, path: [...path, ...inner.path], depth: depth + 1 });
    }
  }
  return all;
}

export const condition = lazily(() =>
  (part() as z.ZodType<WireCondition, Condition>).superRefine((whole, context) => {
    const all = everyPartOf(whole);
    const tooDeep = all.find(({ depth }) => depth > LIMITS.conditionDepth);
    if (tooDeep) {
      const message = `Conditions nest at most ${LIMITS.conditionDepth} deep.`;
      context.addIssue({ code: "custom", path: tooDeep.path, message });
    } else if (all.length > LIMITS.conditionParts) {
      context.addIssue(
        `A condition has at most ${LIMITS.conditionParts} parts; this has ${all.length}.`,
      );
    }
  }),
);
