import { z } from "zod";
import { declare } from "../command.ts";
import { checkOneOwner, memberOwner } from "./target.ts";

export const getValue = declare<{
  value: unknown;
  frame: number;
  note?: string;
  matchCount?: number;
}>()({
  name: "get_value",
  description: "Read a member of the game, such as MatchManager.Instance.State.",
  tags: ["gameobjects"],
  readOnly: true,
  args: () =>
    z
      .object({ member: z.string().describe("A dotted member path"), ...memberOwner() })
      .superRefine(checkOneOwner),
});

export interface MemberSummary {
  name: string;
  /** `number`, `string`, `boolean`, `bigint`, `enum`, `null`, `unknown`, or an object's type. */
  type: string;
  /** Cut short if it is large. */
  value: unknown;
  /** Whether `set_value` takes it. */
  writable: boolean;
  /** An enum's names. */
  choices?: string[];
  /** Why it could not be read. */
  error?: string;
}

export const listMembers = declare<{ members: MemberSummary[]; frame: number; note?: string }>()({
  name: "list_members",
  description: "List an object's fields and getters with their values. Alone, it lists the roots.",
  tags: ["gameobjects"],
  readOnly: true,
  args: () =>
    z
      .object({ member: z.string().optional().describe("A path to the object"), ...memberOwner() })
      .superRefine(checkOneOwner),
});

export const setValue = declare<{ value: unknown; previous: unknown; frame: number }>()({
  name: "set_value",
  description: "Write a member of a scene object or of an exposed root. undo takes it back.",
  tags: ["gameobjects"],
  undoable: true,
  args: () =>
    z
      .object({
        member: z.string().describe("A dotted member path"),
        value: z
          .union(
            [
              z.string(),
              z.number(),
              z.boolean(),
              z.null(),
              z.array(z.unknown()),
              z.record(z.string(), z.unknown()),
            ],
            { error: "Required: a string, a number, a boolean, null, a list or an object." },
          )
          .meta({ "x-verbatim": true })
          .describe("Coerced to the member's type. An object sets each of its keys."),
        ...memberOwner(),
      })
      .superRefine(checkOneOwner),
});
