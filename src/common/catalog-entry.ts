import type { CatalogEntry, JsonSchema, ParameterSummary } from "../protocol/catalog.ts";
import type { BuiltInSpec } from "../protocol/command.ts";
import { lazily } from "../util/lazily.ts";
import { alternatives, referent, toJsonSchema } from "./json-schema.ts";

/** Schemas are slow to build and most calls need only the policy, so they are made when read. */
export function catalogEntryOf(spec: BuiltInSpec): CatalogEntry {
  const schema = lazily(() => {
    const root = toJsonSchema(spec.args);
    // A schema with an id is a bare reference at its top, where clients look for `properties`.
    const { $ref: _, ...inlined } = { ...root, ...alternatives(root, root)[0] };
    return inlined;
  });
  const parameters = lazily(() => parametersOf({ schema: schema() }));
  return {
    name: spec.name,
    description: spec.description,
    tags: spec.tags ?? [],
    package: spec.package ?? "game",
    mainThreadRequired: spec.mainThreadRequired ?? true,
    runtimeOnly: spec.runtimeOnly ?? false,
    get parameters() {
      return parameters();
    },
    get schema() {
      return schema();
    },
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
