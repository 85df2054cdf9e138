import { catalogEntryOf, parametersOf } from "../src/common/catalog-entry.ts";
import { alternatives } from "../src/common/json-schema.ts";
import type { CatalogEntry, JsonSchema } from "../src/protocol/catalog.ts";
import { BUILT_INS } from "../src/protocol/commands/index.ts";

const INTRODUCTION = `# Command reference

<!-- Generated from src/protocol/commands by \`npx tsx scripts/reference.ts\`. Do not edit. -->

Every built-in command. Parameters are in the order in which a command line fills them.
See also [requests](cli.md#requests) and [writing your own](setup.md#your-own-commands).`;

/** Structured parameters that several commands share. Each is described once, at the end. */
const SHARED = ["condition", "target"];

export function referenceText(): string {
  const place = ({ tags, name }: CatalogEntry): string => `${tags[0]} ${name}`;
  const entries = BUILT_INS.map(catalogEntryOf).sort((a, b) => (place(a) < place(b) ? -1 : 1));
  const index = entries.map(({ name, tags, description }) => [
    `[\`${name}\`](#${name})`,
    tags.join(", "),
    description,
  ]);
  const shared = new Map<string, JsonSchema & { name: string; root: JsonSchema }>();
  for (const { schema: root } of entries) {
    for (const name of SHARED) {
      const shape = shapeOf(root.properties?.[name], root);
      if (shape && !shared.has(name)) shared.set(name, { ...shape, name, root });
    }
  }
  const links = new Map([...shared.values()].map((shape) => [keysOf(shape), shape.name]));
  const sections = [
    INTRODUCTION,
    table(["Command", "Tags", "What it does"], index),
    ...entries.map((entry) => commandSection(entry, links)),
    ...[...shared.values()].map(
      (shape) => `## The ${shape.name} object\n\n${parameterTable(shape, shape.root, links)}`,
    ),
  ];
  return `${sections.join("\n\n")}\n`;
}

/** The names of the shared shapes, by their keys. */
type Links = ReadonlyMap<string, string>;

function commandSection(
  { name, description, schema, parameters }: CatalogEntry,
  links: Links,
): string {
  const body = parameters.length > 0 ? parameterTable(schema, schema, links) : "No parameters.";
  return `## ${name}\n\n${description}\n\n${body}`;
}

function parameterTable(shape: JsonSchema, root: JsonSchema, links: Links): string {
  return table(["Name", "Type", "Default", "Meaning"], rowsOf(shape, root, links, []));
}

/** A row for each key, followed by the rows of its own keys. */
function rowsOf(shape: JsonSchema, root: JsonSchema, links: Links, path: string[]): string[][] {
  return parametersOf({ schema: shape }, root).flatMap((parameter) => {
    const { name, type, required, description } = parameter;
    const inner = shapeOf(shape.properties?.[name], root);
    const link = inner && links.get(keysOf(inner));
    const fallback =
      parameter.default !== undefined ? `\`${JSON.stringify(parameter.default)}\`` : "";
    const row = [
      `\`${[...path, name].join(".")}\``,
      link ? `${type} ([${link}](#the-${link}-object))` : type,
      required ? "required" : fallback,
      description,
    ];
    if (!inner || link || path.length > 3) return [row];
    return [row, ...rowsOf(inner, root, links, [...path, type === "array" ? `${name}[]` : name])];
  });
}

/** The object that a parameter is, or is a list of. */
function shapeOf(schema: unknown, root: JsonSchema): JsonSchema | undefined {
  return alternatives(schema, root)
    .flatMap((option) => (option.type === "array" ? alternatives(option.items, root) : [option]))
    .find(({ properties }) => properties);
}

function keysOf({ properties = {} }: JsonSchema): string {
  return Object.keys(properties).join();
}

/** Padded as the formatter would pad it, so that it leaves the page alone. */
function table(head: string[], body: string[][]): string {
  const rows = body.map((cells) => cells.map((cell) => cell.replace(/[|<]/g, "\\$&")));
  const widths = head.map((title, column) =>
    Math.max(title.length, ...rows.map((cells) => cells[column]?.length ?? 0)),
  );
  return [head, widths.map((width) => "-".repeat(width)), ...rows]
    .map((cells) => cells.map((cell, column) => cell.padEnd(widths[column] ?? 0)))
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");
}
