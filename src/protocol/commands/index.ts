import type { BuiltInSpec, CommandTypes } from "../command.ts";
import * as builtIns from "./built-ins.ts";

export const BUILT_INS: readonly BuiltInSpec[] = Object.values(builtIns);

const byName = new Map(BUILT_INS.map((spec) => [spec.name, spec]));

export function builtInNamed(name: string): BuiltInSpec | undefined {
  return byName.get(name);
}

type BuiltIn = (typeof builtIns)[keyof typeof builtIns];
type BuiltInCommands = { [Spec in BuiltIn as Spec["name"]]: CommandTypes<Spec> };

/** Each command's parameter and result types. A game adds its own by interface merging. */
export interface Commands extends BuiltInCommands {}
