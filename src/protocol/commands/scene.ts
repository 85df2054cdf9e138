import { z } from "zod";
import { declare } from "../command.ts";
import type { Rect } from "../image.ts";
import type { Point } from "../input/actions.ts";
import { LIMITS } from "../limits.ts";
import { type Identity, type Target, target } from "./target.ts";

function limit(usual: number, most: number = LIMITS.scene.listed): z.ZodDefault<z.ZodInt> {
  const range = `Expected a limit from 1 to ${most}.`;
  return z.int().min(1, range).max(most, range).default(usual);
}

const viewport = (what: string): z.ZodDefault<z.ZodBoolean> =>
  z.boolean().default(false).describe(`${what} from the viewport's top left, not the canvas's`);

export interface HierarchyNode extends Identity {
  /** Set if its own flag hides it. */
  visible?: false;
  interactive?: true;
  /** Set if it has children. It is more than `children` holds where the tree was cut. */
  childCount?: number;
  children?: HierarchyNode[];
}

export const getSceneHierarchy = declare<{
  frame: number;
  root: HierarchyNode;
  /** How many objects are listed, and how many the tree has. */
  count: number;
  total: number;
  note?: string;
}>()({
  name: "get_scene_hierarchy",
  description: "Get the tree of scene objects. A large one is cut from its deepest level up.",
  tags: ["scenes"],
  readOnly: true,
  args: () =>
    z.object({
      target: target().optional().describe("The root. Default: the stage."),
      depth: z
        .int()
        .min(0)
        .max(LIMITS.scene.listedDepth)
        .default(LIMITS.scene.listedDepth)
        .describe("How many levels below the root"),
      limit: limit(500).describe("The most objects to list"),
    }),
});

type Names = Pick<Identity, "label" | "text" | "texture" | "field">;

/** One object, or several that have the same names. Points are CSS pixels from the canvas's top left. */
export type Seen = Names &
  (
    | ({ instanceId: number; stage?: true; target?: Target } & Point)
    | { points: [number, number][] }
  );

export interface SeenElement extends Point {
  tag: string;
  id?: string;
  /** On a page with no canvas, for an element with no id. */
  label?: string;
  text: string;
  /** Set for a control that a press would reach. */
  pressable?: true;
  /** On a page with no canvas: the points of several that are alike, the first of which is `x`, `y`. */
  points?: [number, number][];
}

export interface SceneDescription {
  frame: number;
  width: number;
  height: number;
  texts: Seen[];
  /**
   * `text` and `texture` say what each looks like, and may belong to a child or a sibling.
   * `target` matches one object, and a click on it presses this.
   */
  pressable: Seen[];
  dom: SeenElement[];
  /** Set if a list was cut at `limit`. */
  truncated?: true;
  /** Set if a part of the screen cannot be read. It says which. */
  incomplete?: string;
}

export const describeScene = declare<SceneDescription>()({
  name: "describe_scene",
  description: "List what a player can read and press right now, with the points to click.",
  tags: ["scenes"],
  readOnly: true,
  args: () =>
    z.object({
      limit: limit(100, LIMITS.scene.described).describe("The most objects in each list"),
    }),
});

export const findGameobjects = declare<{
  frame: number;
  /** `box` is in pointer coordinates. An object that is hidden or has no size has none. */
  objects: (Identity & { box?: Rect })[];
  count: number;
  total: number;
  /** When nothing matches: what the scene has instead. */
  note?: string;
  /** Set if more may match where the screen cannot be read. It says where. */
  incomplete?: string;
}>()({
  name: "find_gameobjects",
  description: "List the objects that match a target, in tree order, with their boxes.",
  tags: ["gameobjects"],
  readOnly: true,
  args: () =>
    z.object({
      target: target().describe('What to look for, such as {"text": "Play"}'),
      limit: limit(50).describe("The most objects to list"),
      viewport: viewport("Boxes count"),
    }),
});

export const pickGameobjects = declare<{
  frame: number;
  /** What is drawn at the point, from the front. What fills the canvas comes last. */
  objects: Identity[];
  /** If a press there goes to a control: a target that matches one object, a click on which does too. */
  press?: { target: Target; box?: Rect };
}>()({
  name: "pick_gameobjects",
  description: "List the objects at a point, from the front. No input reaches the game.",
  tags: ["gameobjects"],
  readOnly: true,
  args: () =>
    z.object({
      x: z.number().describe("CSS pixels from the canvas's left edge"),
      y: z.number().describe("CSS pixels from the canvas's top edge"),
      limit: limit(10).describe("The most objects to list"),
      viewport: viewport("The point and the box count"),
    }),
});

export const getLocator = declare<{
  frame: number;
  object: Identity;
  /** It matches this object and no other, and holds after a reload if the object has any name. */
  target: Target;
  /** The `instanceId` of each ancestor, from the root down. */
  ancestors: number[];
}>()({
  name: "get_locator",
  description: "Get the shortest readable target that matches one object and no other.",
  tags: ["gameobjects"],
  readOnly: true,
  args: () => z.object({ target: target().describe("The object, as by its instanceId") }),
});
