import type { CatalogEntry, JsonSchema } from "../protocol/catalog.ts";
import { alternatives } from "./json-schema.ts";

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

function columns(rows: readonly [string, string][]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join("\n");
}
