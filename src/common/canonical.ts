import type { JsonSchema, NamedValues } from "../protocol/catalog.ts";
import type { Problem } from "../protocol/envelope.ts";
import { LIMITS } from "../protocol/limits.ts";
import { didYouMean, listChoices, matchName, nearestName, quote } from "../util/text.ts";
import { alternatives } from "./json-schema.ts";

/** A problem, with what code needs to know about it. */
export interface Finding extends Problem {
  kind?: "unknown_key" | "missing" | "not_a_choice";
  /** The sentence that lists the valid names. It follows `message`. */
  valid?: string;
}

export interface Walk {
  root: JsonSchema;
  problems: Finding[];
}

/** `complaint` is the first sentence about a `name` that is none of `choices`. */
export function wrongName(
  path: string,
  complaint: string,
  name: string,
  choices: readonly string[],
): Finding {
  const nearest = nearestName(name, choices);
  const message = nearest === undefined ? complaint : `${complaint} ${didYouMean(nearest)}`;
  return { path, message, nearest, valid: listChoices(choices) };
}

export function unknownName(
  path: string,
  what: string,
  name: string,
  choices: readonly string[],
): Finding {
  return wrongName(path, `Unknown ${what} ${quote(name)}.`, name, choices);
}

export function joinPath(path: string, segment: PropertyKey): string {
  if (typeof segment === "number") return `${path}[${segment}]`;
  return path ? `${path}.${String(segment)}` : String(segment);
}

/**
 * Respells keys and enum names as declared, and reports unknown keys. It goes by the JSON Schema,
 * so it holds for a game's plain `z.object`, which would drop a misspelt key in silence.
 */
export function canonical(value: unknown, schema: unknown, path: string, walk: Walk): unknown {
  if (value === null || walk.problems.length >= LIMITS.problems) return value;
  const options = alternatives(schema, walk.root);
  const flags = options.find((option) => option["x-flags"])?.["x-flags"];
  const number = typeof value === "string" && /^\s*\d+\s*$/.test(value) ? Number(value) : undefined;
  if (flags) return maskOf(number ?? value, flags, path, walk);
  if (typeof value === "string") return canonicalText(value, options, path, walk);
  if (typeof value !== "object") return value;
  if (Array.isArray(value)) {
    const [list, ...others] = options.filter(({ type }) => type === "array");
    if (!list || others.length > 0) return value;
    return value.map((item, index) =>
      canonical(item, list.prefixItems?.[index] ?? list.items, joinPath(path, index), walk),
    );
  }
  const shapes = options.filter(({ type }) => type === "object");
  return shapes.length === 0 ? value : canonicalObject(value, merged(shapes), path, walk);
}

/** The items of a comma-separated list. */
export function splitList(text: string): string[] {
  return text.trim() === "" ? [] : text.split(",").map((item) => item.trim());
}

function canonicalText(text: string, options: JsonSchema[], path: string, walk: Walk): unknown {
  const choicesOf = (option: JsonSchema): unknown[] | undefined =>
    option.enum ?? (option.const === undefined ? undefined : [option.const]);
  if (options.some((option) => (option.type ?? "string") === "string" && !choicesOf(option)))
    return text;
  const choices = options.flatMap((option) => choicesOf(option) ?? []);
  const names = choices.filter((choice) => typeof choice === "string");
  const named = new Map(options.flatMap((option) => Object.entries(option["x-values"] ?? {})));
  if ([...named.values()].includes(text)) return text;
  const name = matchName(text, [...named.keys()]) ?? matchName(text, names);
  if (name !== undefined) return named.get(name) ?? name;
  const literal = literalOf(text.trim(), options);
  if (literal !== undefined) return literal;
  if (named.size > 0) walk.problems.push(unknownName(path, "name", text, [...named.keys()]));
  const list = options.find(({ type }) => type === "array");
  const isSet = alternatives(list?.items, walk.root).some(choicesOf);
  return isSet ? canonical(splitList(text), list, path, walk) : text;
}

/** A number or a boolean that came in quotes, where the parameter takes no free text. */
function literalOf(text: string, options: JsonSchema[]): number | boolean | undefined {
  const takes = (kind: RegExp): boolean =>
    options.some(({ type, enum: choices }) =>
      kind.test(`${type ?? choices?.map((one) => typeof one)}`),
    );
  if (takes(/boolean/) && /^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  const isNumber = takes(/number|integer/) && text !== "" && Number.isFinite(Number(text));
  return isNumber ? Number(text) : undefined;
}

function maskOf(value: unknown, flags: NamedValues, path: string, walk: Walk): unknown {
  const all = Object.values(flags).reduce<number>((mask, bits) => mask | Number(bits), 0);
  if (typeof value === "number" && (value & all) !== value) {
    if (Object.values(flags).includes(value)) return value;
    const message = `${value} is not a combination of these flags: ${quote(flags)}.`;
    walk.problems.push({ path, message });
  }
  const given = typeof value === "string" ? splitList(value) : value;
  if (!Array.isArray(given)) return value;
  const names = Object.keys(flags);
  let mask = 0;
  for (const item of given) {
    const name = matchName(String(item), names);
    if (name !== undefined) mask |= Number(flags[name]);
    else if (walk.problems.push(unknownName(path, "flag", `${item}`, names)) > LIMITS.problems)
      break;
  }
  return mask;
}

/** One shape that has the keys of every branch of a union. */
function merged(shapes: JsonSchema[]): JsonSchema {
  if (shapes.length === 1) return shapes[0] as JsonSchema;
  const properties = new Map<string, JsonSchema>();
  for (const [name, schema] of shapes.flatMap((shape) => Object.entries(shape.properties ?? {}))) {
    const anyOf = [...(properties.get(name)?.anyOf ?? []), schema as JsonSchema];
    properties.set(name, { anyOf });
  }
  const additionalProperties = shapes.some((shape) => shape.additionalProperties);
  return { properties: Object.fromEntries(properties), additionalProperties };
}

function canonicalObject(value: object, shape: JsonSchema, path: string, walk: Walk): object {
  const { properties = {}, additionalProperties } = shape;
  const names = Object.keys(properties);
  const entries = new Map<string, unknown>();
  for (const [key, item] of Object.entries(value)) {
    const name = matchName(key, names) ?? (additionalProperties ? key : undefined);
    if (name === undefined) {
      if (walk.problems.length >= LIMITS.problems) continue;
      walk.problems.push({ ...unknownName(path, "key", key, names), kind: "unknown_key" });
    } else if (entries.has(name)) {
      walk.problems.push({ path, message: `${quote(name)} is given twice; keep one.` });
    } else {
      const schema = names.includes(name) ? properties[name] : additionalProperties;
      entries.set(name, canonical(item, schema, joinPath(path, name), walk));
    }
  }
  return Object.fromEntries(entries);
}
