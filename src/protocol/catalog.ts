import type { BuiltInSpec } from "./command.ts";
import { type JsonSchema, toJsonSchema } from "./parameters.ts";

/** A command as the catalog lists it. */
export interface CatalogEntry {
  name: string;
  description: string;
  tags: readonly string[];
  package: string;
  mainThreadRequired: boolean;
  runtimeOnly: boolean;
  schema: JsonSchema;
}

export function catalogEntryOf(spec: BuiltInSpec): CatalogEntry {
  return {
    name: spec.name,
    description: spec.description,
    tags: spec.tags ?? [],
    package: spec.package ?? "game",
    mainThreadRequired: spec.mainThreadRequired ?? true,
    runtimeOnly: spec.runtimeOnly ?? false,
    schema: toJsonSchema(spec.args),
  };
}

export interface CatalogQuery {
  /** Text to look for in names and descriptions. */
  query?: string;
}

export interface CatalogPage {
  commands: CatalogEntry[];
  count: number;
  total: number;
}
