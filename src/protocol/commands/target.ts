import { z } from "zod";
import { lazily } from "../../util/lazily.ts";
import { messageOf } from "../command-error.ts";
import type { Rect } from "../image.ts";

/** A regular expression. The typed client sends a `RegExp` in the second form. */
export type Pattern = RegExp | { pattern: string; flags?: string };

/** What a member must be for `where`. */
export type Wanted = string | number | boolean | null | Pattern;

export interface TargetKeys {
  instanceId?: number;
  hierarchyPath?: string;
  globalId?: string;
  guid?: string;
  path?: string;
  label?: string | Pattern;
  text?: string | Pattern;
  exact?: boolean;
  texture?: string | Pattern;
  type?: string;
  field?: string;
  where?: Readonly<Record<string, Wanted>>;
  parentOf?: Target;
  selector?: string;
  within?: Target;
  nth?: number;
  /** Ignored, so that an object from `find_gameobjects` is a target as it is. */
  box?: Rect;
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

/** Without the flags that make a `RegExp` remember its last match. */
export function regExpOf(given: Pattern): RegExp {
  const source = "pattern" in given ? given.pattern : given.source;
  return new RegExp(source, given.flags?.replace(/[gy]/g, ""));
}

const pattern = lazily(() =>
  z
    .object({ pattern: z.string().min(1, "Give a pattern."), flags: z.string().optional() })
    .superRefine((given, context) => {
      try {
        regExpOf(given);
      } catch (thrown) {
        context.addIssue(messageOf(thrown));
      }
    }),
);

const nameOrPattern = lazily(() =>
  z.union([name(), pattern()], { error: 'Expected a string, or { "pattern": "^Score" }.' }),
);

const where = lazily(() =>
  z
    .record(
      z.string(),
      z.union([z.string(), z.number(), z.boolean(), z.null(), pattern()], {
        error:
          'Expected a string, a number, a boolean, null or a pattern. A key may be a path, as in { "cell.row": 1 }.',
      }),
    )
    .refine((members) => Object.keys(members).length > 0, 'Give a member, as in { "row": 1 }.'),
);

/** These only qualify the others. */
const QUALIFIERS = ["nth", "exact", "box"];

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
        label: nameOrPattern().optional().describe("The object's label"),
        text: nameOrPattern()
          .optional()
          .describe("Text that it shows, or a part of it, in any case"),
        exact: z.boolean().optional().describe("text must be all that it shows"),
        texture: nameOrPattern().optional().describe("Its texture's file name, frame name or URL"),
        type: name().optional().describe("A registered type, an engine's type or a class name"),
        field: name().optional().describe("The name of a property that holds it: playButton"),
        selector: name().optional().describe("A CSS selector, for elements of the DOM: #score"),
        where: where().optional().describe('Members that must be equal: { "row": 1 }'),
        get parentOf() {
          return target().optional().describe("Another target, which must be its child");
        },
        get within() {
          return target().optional().describe("Another target, which it must be inside");
        },
        nth: z.int().optional().describe("Which match, in tree order: 0 is the first, -1 the last"),
        box: (z.unknown() as z.ZodType<Rect, Rect>).optional().describe("Ignored"),
      })
      .refine(
        (keys) => Object.keys(keys).some((key) => !QUALIFIERS.includes(key)),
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
