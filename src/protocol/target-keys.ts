import type { Target, TargetKeys } from "./commands/target.ts";

export function asKeys(target: Target): TargetKeys {
  if (typeof target === "number") return { instanceId: target };
  return typeof target === "string" ? { hierarchyPath: target } : target;
}
