import { z } from "zod";
import { lazily } from "../../util/lazily.ts";

export interface TargetKeys {
  instanceId?: number;
  hierarchyPath?: string;
  globalId?: string;
  guid?: string;
  path?: string;
  label?: string;
  text?: string;
  texture?: string;
  type?: string;
  field?: string;
  selector?: string;
  within?: Target;
  nth?: number;
}

/** A number is an `instanceId`, and a string is a `hierarchyPath`. */
export type Target = number | string | TargetKeys;

/** Who a scene object is, in a form that a later command takes as its target. */
export interface Identity {
  instanceId: number;
  type: string;
  label?: string;
  text?: string;
  texture?: string;
  /** The name of a property that holds it. */
  field?: string;
  hierarchyPath?: string;
  globalId?: string;
}

const name = (): z.ZodString => z.string().trim().min(1, "Give a name, or leave the key out.");

/** A blank one, as from a variable that was never set, must not mean the stage. */
const path = (): z.ZodString =>
  z.string().trim().min(1, 'Give a path such as /Level/Player; "/" is the stage.');

const targetKeys = lazily(
  (): z.ZodType<TargetKeys, TargetKeys> =>
    z
      .object({
        instanceId: z.int().optional().describe("The object's id in this page load"),
        hierarchyPath: path().optional().describe("Labels from the stage down: /Level/Player"),
        globalId: z.string().optional().describe("A position in the tree; it survives a reload"),
        guid: name().optional().describe("The object's own guid field"),
        path: name().optional().describe("A loaded texture's URL or alias"),
        label: name().optional().describe("The object's label"),
        text: name().optional().describe("Text that it shows, or a part of it, in any case"),
        texture: name().optional().describe("Its texture's file name, frame name or URL"),
        type: name().optional().describe("A registered type, a Pixi type or a class name"),
        field: name().optional().describe("The name of a property that holds it: playButton"),
        selector: name().optional().describe("A CSS selector, for elements of the DOM: #score"),
        get within() {
          return target().optional().describe("Another target, which it must be inside");
        },
        nth: z.int().optional().describe("Which match, in tree order: 0 is the first, -1 the last"),
      })
      .refine(
        (keys) => Object.keys(keys).some((key) => key !== "nth"),
        "Give at least one key, such as label, text or hierarchyPath.",
      ),
);

export const target = lazily(
  (): z.ZodType<Target, Target> =>
    z.union([z.int(), path(), targetKeys()], {
      error: "Expected an instanceId (a number), a hierarchyPath (a string) or an object of keys.",
    }),
);

/** The parameters that say where a member path starts. */
export const memberOwner = lazily(() => ({
  target: target().optional().describe("The object that the member path starts from"),
  findType: name().optional().describe("Start from a live instance of this type instead"),
}));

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
