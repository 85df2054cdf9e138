import type { LogEntry } from "../../protocol/console-log.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { clip } from "../../util/text.ts";
import type { Scene } from "../scene/scene.ts";
import { toPlainJson } from "../values/plain-json.ts";
import { traceOf } from "../values/thrown.ts";

/** A console call's arguments as one line, with `%s` and its kin filled in as devtools does. */
export function formatLine(values: unknown[], scene: Scene): Pick<LogEntry, "message" | "stack"> {
  const [first, ...rest] = values;
  const fill = (mark: string): string => {
    if (mark === "%%") return "%";
    if (rest.length === 0) return mark;
    const value = rest.shift();
    if (mark === "%c") return "";
    if (mark === "%f") return String(Number.parseFloat(textOf(value, scene)));
    return /[di]/.test(mark)
      ? String(Number.parseInt(textOf(value, scene), 10))
      : textOf(value, scene);
  };
  const isTemplate = typeof first === "string" && rest.length > 0;
  let message = isTemplate ? first.replace(/%[sdifoOc%]/g, fill) : "";
  if (!isTemplate && values.length > 0) message = textOf(first, scene);
  for (const value of rest)
    if (message.length <= LIMITS.consoleTextLength) message += ` ${textOf(value, scene)}`;
  const error = values.find((value) => value instanceof Error);
  return {
    message: clip(message, LIMITS.consoleTextLength),
    ...(error && { stack: clip(traceOf(error, scene), LIMITS.consoleTextLength) }),
  };
}

function textOf(value: unknown, scene: Scene): string {
  if (Object(value) !== value) return String(value);
  if (value instanceof Error) return `${value.name}: ${value.message}`;
  const plain = toPlainJson(value, scene, LIMITS.consoleObjectLength);
  return typeof plain === "string" ? plain : JSON.stringify(plain);
}
