import { z } from "zod";
import type { JsonSchema, NamedValues } from "../protocol/catalog.ts";

const schemas = new WeakMap<z.ZodType, JsonSchema>();

export function toJsonSchema(args: z.ZodType): JsonSchema {
  const schema =
    schemas.get(args) ??
    z.toJSONSchema(args, {
      io: "input",
      unrepresentable: "any",
      override: ({ zodSchema, jsonSchema }) => annotate(zodSchema, jsonSchema),
    });
  schemas.set(args, schema);
  return schema;
}

/** The schemas that a value may match, with references followed and unions flattened. */
export function alternatives(schema: unknown, root: JsonSchema): JsonSchema[] {
  if (typeof schema !== "object" || schema === null) return [];
  const { $ref, anyOf, oneOf, allOf, type } = schema as JsonSchema;
  if ($ref === "#") return [root];
  if ($ref) return alternatives(referent({ $ref }, root), root);
  if (allOf?.length === 1 && !type) return alternatives(allOf[0], root);
  if (Array.isArray(type)) return type.map((one) => ({ ...schema, type: one }));
  return (
    (anyOf ?? oneOf)?.flatMap((option) => alternatives(option, root)) ?? [schema as JsonSchema]
  );
}

/** The definition that a schema refers to, if it is a reference. */
export function referent({ $ref }: JsonSchema, root: JsonSchema): JsonSchema | undefined {
  return root.$defs?.[$ref?.slice("#/$defs/".length) ?? ""];
}

/** Adds what zod leaves out: the names of an enum's values and of flags. */
function annotate(source: z.core.$ZodType, schema: JsonSchema): void {
  // An older copy of zod keeps its metadata in a registry that ours cannot see.
  const { description, flags } = (source as Partial<z.ZodType>).meta?.() ?? {};
  if (description) schema.description ??= description;
  delete schema.flags;
  if (flags) {
    const type = ["integer", "string", "array"];
    Object.assign(schema, { type, items: { type: "string" }, "x-flags": namesOf(flags) });
  }
  const { type, entries } = source._zod.def as z.core.$ZodEnumDef;
  const named = type === "enum" ? namesOf(entries) : {};
  if (Object.entries(named).every(([name, value]) => name === value)) return;
  schema.enum = [...new Set([...Object.keys(named), ...Object.values(named)])];
  schema["x-values"] = named;
  if (schema.type !== "string") delete schema.type;
}

/** A numeric TypeScript enum also maps each value back to its name. */
function namesOf(entries: object): NamedValues {
  return Object.fromEntries(Object.entries(entries).filter(([name]) => Number.isNaN(Number(name))));
}
