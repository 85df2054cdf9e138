import { z } from "zod";
import { checkOneOwner, type MemberSource, memberOwner } from "./target.ts";

export const OPS = [
  "equals",
  "notEquals",
  "greaterThan",
  "lessThan",
  "contains",
  "changed",
] as const;

export type Op = (typeof OPS)[number];
export type Operand = string | number | boolean | null;

export interface Condition extends MemberSource {
  op?: Op;
  value?: Operand;
}

export const condition: z.ZodType<Condition, Condition> = z
  .object({
    member: z.string().describe("A dotted member path, such as Health.CurrentHealth"),
    ...memberOwner,
    op: z.enum(OPS).optional().describe("How to compare. Default: equals."),
    value: z
      .union([z.string(), z.number(), z.boolean(), z.null()], {
        error: "Expected a string, a number, a boolean or null.",
      })
      .optional()
      .describe("The operand, coerced to the member's type. Every op but changed needs it."),
  })
  .superRefine(checkOneOwner)
  .superRefine(({ op = "equals", value }, context) => {
    if (value !== undefined || op === "changed") return;
    const message = `Required for op "${op}". Give a value (null counts), or use op "changed".`;
    context.addIssue({ code: "custom", path: ["value"], message });
  });
