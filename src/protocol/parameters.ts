import { z } from "zod";
import { CommandError } from "./command-error.ts";
import { matchName, quote, suggest } from "./names.ts";

export type JsonSchema = z.core.JSONSchema.JSONSchema;

export interface Problem {
  /** Where in the parameters, such as `on_met.capture.width`. */
  path: string;
  message: string;
}

const LISTED_PROBLEMS = 20;

const schemas = new WeakMap<z.ZodType, JsonSchema>();

export function toJsonSchema(args: z.ZodType): JsonSchema {
  const schema = schemas.get(args) ?? z.toJSONSchema(args, { io: "input", unrepresentable: "any" });
  schemas.set(args, schema);
  return schema;
}

/** Validates parameters and applies defaults. Throws one error that lists every problem. */
export function parseParameters<Args extends z.ZodType>(
  subject: string,
  args: Args,
  parameters: unknown,
  errorCode = "invalid_parameters",
): z.output<Args> {
  const schema = toJsonSchema(args);
  const problems: Problem[] = [];
  const parsed = args.safeParse(canonical(parameters, schema, "", { root: schema, problems }), {
    error: explainIssue,
    // Compiling a parser needs `new Function`, which a game's CSP may forbid.
    jitless: true,
  });
  problems.push(...(parsed.error?.issues.flatMap((issue) => problemsOf(issue, [])) ?? []));
  if (parsed.success && problems.length === 0) return parsed.data;
  const listed = problems.slice(0, LISTED_PROBLEMS);
  const lines = listed.map(({ path, message }) => (path ? `${path}: ${message}` : message));
  throw new CommandError(errorCode, `Bad parameters for ${subject}. ${lines.join(" ")}`, {
    problems: listed,
  });
}

/** The schemas that a value may match, with references followed and unions flattened. */
export function alternatives(schema: unknown, root: JsonSchema): JsonSchema[] {
  if (typeof schema !== "object" || schema === null) return [];
  const { $ref, anyOf, oneOf } = schema as JsonSchema;
  if ($ref === "#") return [root];
  if ($ref) return alternatives(root.$defs?.[$ref.slice("#/$defs/".length)], root);
  return (
    (anyOf ?? oneOf)?.flatMap((option) => alternatives(option, root)) ?? [schema as JsonSchema]
  );
}

interface Walk {
  root: JsonSchema;
  problems: Problem[];
}

/**
 * Respells keys and enum names as declared, and reports unknown keys. It goes by the JSON Schema,
 * so it holds for a game's plain `z.object`, which would drop a misspelt key in silence.
 */
function canonical(value: unknown, schema: unknown, path: string, walk: Walk): unknown {
  const options = alternatives(schema, walk.root);
  if (typeof value === "string") {
    if (options.some((option) => option.type === "string" && !option.enum)) return value;
    const names = options.flatMap((option) => option.enum ?? []);
    return (
      matchName(
        value,
        names.filter((name) => typeof name === "string"),
      ) ?? value
    );
  }
  if (typeof value !== "object" || value === null) return value;
  const type = Array.isArray(value) ? "array" : "object";
  const [shape, ...others] = options.filter((option) => option.type === type);
  if (!shape || others.length > 0) return value;
  if (!Array.isArray(value)) return canonicalObject(value, shape, path, walk);
  return value.map((item, index) => canonical(item, shape.items, join(path, index), walk));
}

function canonicalObject(value: object, shape: JsonSchema, path: string, walk: Walk): object {
  const { properties = {}, additionalProperties } = shape;
  const names = Object.keys(properties);
  const entries = new Map<string, unknown>();
  for (const [key, item] of Object.entries(value)) {
    const name = matchName(key, names) ?? (additionalProperties ? key : undefined);
    if (name === undefined) {
      walk.problems.push({ path, message: `Unknown key ${quote(key)}. ${suggest(key, names)}` });
    } else if (entries.has(name)) {
      walk.problems.push({ path, message: `${quote(name)} is given twice; keep one.` });
    } else {
      const schema = names.includes(name) ? properties[name] : additionalProperties;
      entries.set(name, canonical(item, schema, join(path, name), walk));
    }
  }
  return Object.fromEntries(entries);
}

function explainIssue(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined && issue.code !== "custom") return "Required, but missing.";
  if (issue.code === "invalid_type") {
    const expected = issue.expected === "int" ? "whole number" : issue.expected;
    return `Expected ${/^[aeiou]/.test(expected) ? "an" : "a"} ${expected}, got ${quote(issue.input)}.`;
  }
  if (issue.code !== "invalid_value") return undefined;
  const advice = suggest(String(issue.input), issue.values.map(String));
  return `${quote(issue.input)} is not a choice. ${advice}`;
}

/** A union's own message says only "invalid input", so report the branch of the value's type. */
function problemsOf(issue: z.core.$ZodIssue, within: readonly PropertyKey[]): Problem[] {
  const segments = [...within, ...issue.path];
  const fitting = (issue.code === "invalid_union" ? issue.errors : []).filter(
    ([first]) => first?.code !== "invalid_type" || first.path.length > 0,
  );
  if (fitting.length === 1) return fitting.flat().flatMap((inner) => problemsOf(inner, segments));
  const message = /[.?]$/.test(issue.message) ? issue.message : `${issue.message}.`;
  return [{ path: segments.reduce(join, ""), message }];
}

function join(path: string, segment: PropertyKey): string {
  if (typeof segment === "number") return `${path}[${segment}]`;
  return path ? `${path}.${String(segment)}` : String(segment);
}
