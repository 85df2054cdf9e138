import { z } from "zod";
import { declare } from "../command.ts";
import { checkOneOwner, memberOwner } from "./target.ts";

export const getValue = declare<{ value: unknown; frame: number; note?: string }>()({
  name: "get_value",
  description: "Read a member of the game, such as MatchManager.Instance.State.",
  tags: ["gameobjects"],
  readOnly: true,
  args: z
    .object({ member: z.string().describe("A dotted member path"), ...memberOwner })
    .superRefine(checkOneOwner),
});
