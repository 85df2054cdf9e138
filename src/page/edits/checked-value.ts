/**
 * What `set_value` lets through. A bad value does its harm on the next frame, where the throw ends
 * the game's loop for good, so it has to be refused before it is written: undo would come too late.
 * The engine knows its own members. For the game's, the present value is all there is to go by.
 */
import { CommandError } from "../../protocol/command-error.ts";
import type { Operand } from "../../protocol/commands/condition.ts";
import { quote } from "../../util/text.ts";
import { descriptorOf } from "../platform/patch.ts";
import type { SceneNode } from "../scene/adapter.ts";
import type { Scene } from "../scene/scene.ts";
import { coerce } from "../values/coerce.ts";
import type { EnumNames } from "../values/enums.ts";
import type { Reading, ResolvedPath } from "../values/members.ts";

/** The operand as a value of the member's type. Throws `type_mismatch` if it must not be written. */
export function checkedValue(
  scene: Scene,
  { steps }: ResolvedPath,
  reading: Reading,
  operand: unknown,
  member: string,
): unknown {
  const { graph } = scene;
  const refuse = (expected: string): never => {
    throw new CommandError(
      "type_mismatch",
      `${quote(operand)} does not fit ${member}. It takes ${expected}.`,
    );
  };
  const value = converted(operand, reading, member);
  const { holder, name } = steps.at(-1) as ResolvedPath["steps"][number];
  const fromNode = steps.findLastIndex((step) => graph.isNode(step.holder));
  const node = steps[fromNode]?.holder as SceneNode | undefined;
  const names = steps.slice(fromNode).map((step) => step.name);
  const rule = node && graph.editingOf(node)?.ruleFor?.(node, names, reading.value);
  if (rule) return rule.accepts(value) ? value : refuse(rule.expected);
  // A game's own number may be null or Infinity, but one that is drawn, as in a transform, may not.
  const isDrawn = node && descriptorOf(holder as object, name)?.set;
  if (isDrawn && typeof reading.value === "number" && !Number.isFinite(value))
    refuse("a finite number");
  const expected = expectedInsteadOf(value, reading, scene);
  return expected ? refuse(expected) : value;
}

function converted(operand: unknown, reading: Reading, member: string): unknown {
  if (typeof operand === "object") return operand;
  const isColour = typeof reading.value === "number" && /^\s*#[\da-f]{6}\s*$/i.test(`${operand}`);
  return coerce(isColour ? `${operand}`.replace("#", "0x") : (operand as Operand), reading, member);
}

/** What the member takes, if `value` cannot stand in for what it holds now. */
function expectedInsteadOf(
  value: unknown,
  { value: held, enumNames }: Reading,
  scene: Scene,
): string | undefined {
  if (Number.isNaN(value)) return "a number";
  if (held === null) return undefined;
  if (enumNames && typeof value === "number" && !isOfEnum(value, enumNames)) {
    return `one of ${[...enumNames.keys()].join(", ")}`;
  }
  if (typeof held !== "object") {
    return typeof value === "object" && value !== null ? `a ${typeof held}` : undefined;
  }
  if (Array.isArray(held)) return Array.isArray(value) ? expectedItems(value, held) : "a list";
  // A reference to another object may be cleared. A part of this one, such as its health, may not.
  const isReference = !isInstance(held) || scene.identityIfKnown(held) !== undefined;
  return value === null && isReference ? undefined : "an object of new values for its members";
}

/** A list whose items are all of one kind stays so. */
function expectedItems(items: unknown[], held: unknown[]): string | undefined {
  const kind = kindOf(held[0]);
  if (held.length === 0 || kind === "nulls" || held.some((item) => kindOf(item) !== kind))
    return undefined;
  if (items.every((item) => kindOf(item) === kind)) return undefined;
  return isInstance(held[0]) ? "an empty list, as JSON cannot make its items" : `a list of ${kind}`;
}

function kindOf(item: unknown): string {
  if (item === null || item === undefined) return "nulls";
  if (Array.isArray(item)) return "lists";
  return isInstance(item) ? "instances" : `${typeof item}s`;
}

function isInstance(value: unknown): boolean {
  if (Object(value) !== value || Array.isArray(value)) return false;
  return ![Object.prototype, null].includes(Object.getPrototypeOf(value));
}

/** An enum with three or more single bits is one of flags, which can be combined. */
function isOfEnum(value: number, names: EnumNames): boolean {
  const values = [...names.values()].map(Number);
  if (values.includes(value)) return true;
  const bits = values.filter((item) => item > 0 && (item & (item - 1)) === 0);
  return (
    bits.length >= 3 &&
    !isCounting(values) &&
    (value & bits.reduce((all, bit) => all | bit)) === value
  );
}

function isCounting(values: number[]): boolean {
  return values.every((value, index) => index === 0 || value === (values[index - 1] ?? 0) + 1);
}
