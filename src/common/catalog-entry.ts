import type { CatalogEntry, JsonSchema, ParameterSummary } from "../protocol/catalog.ts";
import type { BuiltInSpec } from "../protocol/command.ts";
import { alternatives, referent, toJsonSchema } from "./json-schema.ts";

export function catalogEntryOf(spec: BuiltInSpec): CatalogEntry {
  const root = toJsonSchema(spec.args);
  // A schema with an id is a bare reference at its top, where clients look for `properties`.
  const { $ref: _, ...schema } = { ...root, ...alternatives(root, root)[0] };
  return {
    name: spec.name,
    description: spec.description,
    tags: spec.tags ?? [],
    package: spec.package ?? "game",
    mainThreadRequired: spec.mainThreadRequired ?? true,
    runtimeOnly: spec.runtimeOnly ?? false,
    parameters: parametersOf({ schema }),
    schema,
  };
}

/** A command's parameters in positional order: the required ones, then the optional. */
export function parametersOf(
  { schema }: { schema: JsonSchema },
  root = schema,
): ParameterSummary[] {
  const parameters = Object.entries(schema.properties ?? {}).map(([name, property]) => {
    const notes = { ...referent(property as JsonSchema, root), ...(property as JsonSchema) };
    return {
      name,
      type: typeName(property, root),
      required: schema.required?.includes(name) ?? false,
      default: notes.default,
      description: notes.description ?? "",
    };
  });
  return parameters.sort((a, b) => Number(b.required) - Number(a.required));
}

function typeName(property: unknown, root: JsonSchema): string {
  const names = alternatives(property, root).flatMap((option): unknown => {
    const { "x-flags": flags, "x-values": values } = option;
    if (flags) return `any of ${Object.keys(flags).join(", ")}`;
    if (values) return Object.keys(values);
    return option.enum ?? option.const ?? option.type ?? "any";
  });
  return [...new Set(names)].join(" | ") || "any";
}
