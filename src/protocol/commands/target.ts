import { z } from "zod";

export interface TargetKeys {
  instanceId?: number;
  hierarchyPath?: string;
  globalId?: string;
  guid?: string;
  path?: string;
}

/** A number is an `instanceId`, and a string is a `hierarchyPath`. */
export type Target = number | string | TargetKeys;

/** Who a scene object is, in a form that a later command takes as its target. */
export interface Identity {
  instanceId: number;
  type: string;
  label?: string;
  hierarchyPath?: string;
  globalId?: string;
}

const targetKeys = z
  .object({
    instanceId: z.int().optional().describe("The object's id in this page load"),
    hierarchyPath: z.string().optional().describe("Labels from the stage down: /Level/Player"),
    globalId: z.string().optional().describe("A position in the tree; it survives a reload"),
    guid: z.string().optional().describe("The object's own guid field"),
    path: z.string().optional().describe("A loaded texture's URL or alias"),
  })
  .refine((keys) => Object.keys(keys).length > 0, "Give at least one key, such as hierarchyPath.");

export const target: z.ZodType<Target, Target> = z.union([z.int(), z.string(), targetKeys], {
  error: "Expected an instanceId (a number), a hierarchyPath (a string) or an object of keys.",
});

/** The parameters that say where a member path starts. */
export const memberOwner = {
  target: target.optional().describe("The object that the member path starts from"),
  findType: z.string().optional().describe("Start from a live instance of this type instead"),
};

export interface MemberSource {
  member: string;
  target?: Target;
  findType?: string;
}

export function checkOneOwner(
  source: { target?: Target; findType?: string },
  context: z.RefinementCtx,
): void {
  if (source.target !== undefined && source.findType !== undefined) {
    context.addIssue("target and findType exclude each other; give one of them.");
  }
}
