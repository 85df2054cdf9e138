import { asKeys } from "../common/target-keys.ts";
import type { Target, TargetKeys } from "../protocol/commands/target.ts";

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
  const [only, other] = Object.entries(own);
  const method = only && !other ? METHODS[only[0]] : undefined;
  return [
    ...(within === undefined ? [] : [spell(within)]),
    method ? `${method}(${JSON.stringify(only?.[1])})` : `locator(${JSON.stringify(own)})`,
    ...(nth === undefined ? [] : [`nth(${nth})`]),
  ].join(".");
}
