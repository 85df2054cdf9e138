/** It leaves room for the key or the call that a value follows. */
const LINE_WIDTH = 84;
const PLAIN_KEY = /^[a-z_$][\w$]*$/i;

/**
 * JSON data or a `Date` as JavaScript. All that a recording holds reaches generated code through
 * here, so its text stays text. `indent` is that of the line on which it starts.
 */
export function literal(value: unknown, indent = ""): string {
  if (value instanceof Date) return `new Date("${value.toISOString()}")`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value) ?? "undefined";
  const inner = `${indent}  `;
  const isList = Array.isArray(value);
  const items = isList
    ? value.map((item) => literal(item, inner))
    : Object.entries(value)
        .filter(([, item]) => item !== undefined)
        .map(([key, item]) => `${keyOf(key)}: ${literal(item, inner)}`);
  const [open, close] = isList ? "[]" : "{}";
  const space = isList || items.length === 0 ? "" : " ";
  const line = `${open}${space}${items.join(", ")}${space}${close}`;
  if (indent.length + line.length <= LINE_WIDTH && !line.includes("\n")) return line;
  return `${open}\n${items.map((item) => `${inner}${item},\n`).join("")}${indent}${close}`;
}

function keyOf(key: string): string {
  // Without brackets it would set the prototype.
  if (key === "__proto__") return '["__proto__"]';
  return PLAIN_KEY.test(key) ? key : JSON.stringify(key);
}
