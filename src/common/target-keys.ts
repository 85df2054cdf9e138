import type { Target, TargetKeys } from "../protocol/commands/target.ts";

export function asKeys(target: Target): TargetKeys {
  if (typeof target === "number") return { instanceId: target };
  return typeof target === "string" ? { hierarchyPath: target } : target;
}
