import { asKeys } from "../common/target-keys.ts";
import type { Target, TargetKeys } from "../protocol/commands/target.ts";
import { patternJson } from "./wire-form.ts";

const METHODS: Readonly<Record<string, string>> = {
  text: "getByText",
  label: "getByLabel",
  texture: "getByTexture",
  type: "getByType",
  field: "getByField",
};

/** `target`, with its outermost scope put inside `scope`. */
export function nested(target: Target, scope: Target): TargetKeys {
  const keys = asKeys(target);
  return { ...keys, within: keys.within === undefined ? scope : nested(keys.within, scope) };
}

/** The calls that would make a locator for the target. */
export function spell(target: Target): string {
  if (typeof target !== "object" || target === null) return `locator(${JSON.stringify(target)})`;
  const { within, nth, ...own } = target;
  return [
    ...(within === undefined ? [] : [spell(within)]),
    callFor(own),
    ...(nth === undefined ? [] : [`nth(${nth})`]),
  ].join(".");
}

function callFor(keys: TargetKeys): string {
  const { exact, ...named } = keys;
  const [[key = "", value] = [], other] = Object.entries(named);
  if (key === "parentOf" && !other) return `${spell(value as Target)}.parent()`;
  if (other || !METHODS[key]) return `locator(${targetJson(keys)})`;
  const name = value instanceof RegExp ? value : JSON.stringify(value);
  return `${METHODS[key]}(${name}${exact ? ", { exact: true }" : ""})`;
}

export function targetJson(target: Target): string {
  return JSON.stringify(target, (_, value) =>
    value instanceof RegExp ? patternJson(value) : value,
  );
}
