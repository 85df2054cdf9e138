import type { StandardSchemaWithJSON } from "@modelcontextprotocol/server";
import type { z } from "zod";
import { alternatives, toJsonSchema } from "../../common/json-schema.ts";
import type { JsonSchema } from "../../protocol/catalog.ts";

export type ToolInput = Record<string, unknown>;

/**
 * A tool's input, as an outline of `args`: an agent pays for the tool list in every conversation.
 * It lets everything through, since the game checks parameters and explains itself better.
 */
export function outline(args: z.ZodType, only?: string[]): StandardSchemaWithJSON<ToolInput> {
  const root = toJsonSchema(args);
  const properties = Object.entries(root.properties ?? {})
    .filter(([name]) => only?.includes(name) ?? true)
    .map(([name, property]) => [name, outlineOf(property as JsonSchema, root)]);
  const schema = {
    type: "object",
    properties: Object.fromEntries(properties),
    required: root.required,
  };
  return {
    "~standard": {
      version: 1,
      vendor: "sameframe",
      validate: (value) => ({ value: (value ?? {}) as ToolInput }),
      jsonSchema: { input: () => schema, output: () => schema },
    },
  };
}

function outlineOf(property: JsonSchema, root: JsonSchema): object {
  const options = alternatives(property, root);
  const types = [...new Set(options.flatMap((option) => option.type ?? []))];
  return {
    ...(types.length === 1 ? { type: types[0] } : {}),
    ...(types.length > 1 ? { anyOf: types.map((type) => ({ type })) } : {}),
    ...(options.length === 1 && options[0]?.enum ? { enum: options[0].enum } : {}),
    description: property.description,
  };
}
