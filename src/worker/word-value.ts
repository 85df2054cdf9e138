import { splitList } from "../common/canonical.ts";
import { alternatives } from "../common/json-schema.ts";
import type { JsonSchema } from "../protocol/catalog.ts";
import { messageOf } from "../protocol/command-error.ts";
import { LIMITS } from "../protocol/limits.ts";

const ANY = ["string", "number", "boolean", "null", "object", "array"];
/** Where text is allowed too, `007` is text, and so is an integer too long for a number to hold. */
const PLAIN_NUMBER = /^-?(0|[1-9]\d{0,14})(\.\d+)?(e[+-]?\d+)?$|^-?\.\d+$|^0x[\da-f]+$/i;
const MEANT_AS_OBJECT = /^\{/;
const MEANT_AS_LIST = /^\[\s*([\]["{\d-]|true|false|null)/;

/** The JSON types that a schema allows. */
export function typesOf(schema: unknown, root: JsonSchema): Set<string> {
  const types = alternatives(schema, root).flatMap(
    ({ type, enum: choices }) =>
      type ?? choices?.map((choice) => (choice === null ? "null" : typeof choice)) ?? ANY,
  );
  const named = types.map((type) => (type === "integer" ? "number" : type));
  return new Set(named.length > 0 ? named : ANY);
}

export function booleanOf(word: string): boolean | undefined {
  if (/^(true|yes|on|1)$/i.test(word)) return true;
  return /^(false|no|off|0)$/i.test(word) ? false : undefined;
}

/**
 * What a word means to a parameter: the first of its types that the word spells, with text last.
 * A word that spells none stays text, for validation to refuse. Throws if it is broken JSON.
 */
export function valueOfWord(word: string, schema: unknown, root: JsonSchema): unknown {
  const types = typesOf(schema, root);
  const takesText = types.has("string");
  const text = word.trim();
  if (types.has("null") && text === "null") return null;
  if (types.has("number") && text && Number.isFinite(Number(text))) {
    const isVerbatim = (schema as JsonSchema | undefined)?.["x-verbatim"];
    const isPlain = isVerbatim ? `${Number(text)}` === text : PLAIN_NUMBER.test(text);
    if (!takesText || isPlain) return Number(text);
  }
  if (types.has("boolean") && (!takesText || /^(true|false)$/i.test(text))) {
    const value = booleanOf(text);
    if (value !== undefined) return value;
  }
  if (types.has("object") && MEANT_AS_OBJECT.test(text)) return parseJson(text);
  if (types.has("array") && (takesText ? MEANT_AS_LIST : /^[[{]/).test(text))
    return parseJson(text);
  if (takesText) return types.size > 1 ? unquoted(word) : word;
  const items = alternatives(schema, root).find(({ type }) => type === "array")?.items;
  if (!types.has("array") || typesOf(items, root).has("object")) return word;
  return splitList(text).map((item) => valueOfWord(item, items, root));
}

/** Where other types are allowed too, a JSON string keeps `"5"` from being read as a number. */
function unquoted(word: string): unknown {
  try {
    return word.startsWith('"') ? JSON.parse(word) : word;
  } catch {
    return word;
  }
}

function parseJson(text: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (thrown) {
    const advice = `Put JSON in single quotes, with its keys in double ones: '{"key":1}'.`;
    throw new Error(`Not JSON: ${messageOf(thrown)}. ${advice}`);
  }
  // The request and its parameters are the first two levels.
  checkSendable(value, 3);
  return value;
}

function checkSendable(value: unknown, depth: number): void {
  if (value === Infinity || value === -Infinity) throw new Error("A number in it is too large.");
  if (typeof value !== "object" || value === null) return;
  if (depth > LIMITS.requestDepth) {
    throw new Error(`It is nested over the limit of ${LIMITS.requestDepth} levels.`);
  }
  for (const item of Object.values(value)) checkSendable(item, depth + 1);
}
