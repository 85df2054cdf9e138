import type { CatalogEntry } from "./catalog.ts";
import { alternatives, type JsonSchema, referent } from "./json-schema.ts";

export interface ParameterSummary {
  name: string;
  type: string;
  required: boolean;
  default?: unknown;
  description: string;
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

export function commandList(
  commands: readonly Pick<CatalogEntry, "name" | "description">[],
): string {
  return columns(commands.map(({ name, description }) => [name, description]));
}

export function commandHelp(entry: CatalogEntry): string {
  const rows = entry.parameters.map((parameter): [string, string] => {
    const fallback =
      parameter.default === undefined ? "" : `, default ${JSON.stringify(parameter.default)}`;
    const kind = `${parameter.type}${parameter.required ? ", required" : fallback}`;
    const keys = keysOf(entry.schema.properties?.[parameter.name], entry.schema);
    return [parameter.name, `${parameter.description} (${kind})${keys}`.trim()];
  });
  return `${entry.name}: ${entry.description}\n\n${columns(rows) || "  No parameters."}`;
}

/** What a parameter that is a structure may hold. */
function keysOf(property: unknown, root: JsonSchema): string {
  const keys = alternatives(property, root).flatMap((option) =>
    Object.keys(option.properties ?? {}),
  );
  return keys.length > 0 ? ` Keys: ${[...new Set(keys)].join(", ")}` : "";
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

function columns(rows: readonly [string, string][]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join("\n");
}
