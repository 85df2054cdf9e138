import type { Failure } from "../../protocol/envelope.ts";
import { exitCodeOf } from "./exit-code.ts";

const LINE_WIDTH = 100;

/** Text from the game must not move the cursor or retitle the window. */
export function harmless(text: string): string {
  return text.replace(
    /[^\P{Cc}\n\t]/gu,
    (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, "0")}`,
  );
}

export function print(text: string): void {
  process.stdout.write(`${harmless(text)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value)}\n`);
}

export function printAside(text: string): void {
  process.stderr.write(`${harmless(text)}\n`);
}

/** Returns the exit code. The message goes to stderr in both forms, since a pipe hides stdout. */
export function printFailure(failure: Failure, json: boolean): number {
  if (json) printJson(failure);
  printAside(`error: ${failure.error} (${failure.errorCode})`);
  if (!json && failure.errorDetails) printAside(failure.errorDetails);
  return exitCodeOf(failure);
}

/** A value as indented lines, for reading. What fits on one line stays there. */
export function textOf(value: unknown, indent = ""): string {
  if (typeof value === "string") return value.replaceAll("\n", `\n${indent}`);
  const entries = typeof value === "object" && value !== null ? Object.entries(value) : [];
  if (entries.length === 0) return JSON.stringify(value) ?? "null";
  const inner = `${indent}  `;
  const line = ([key, item]: [string, unknown]): string => {
    const compact = typeof item === "string" ? undefined : JSON.stringify(item);
    const fits = compact !== undefined && indent.length + key.length + compact.length < LINE_WIDTH;
    const text = fits ? compact : textOf(item, inner);
    if (Array.isArray(value)) return `- ${text}`;
    return fits || compact === undefined ? `${key}: ${text}` : `${key}:\n${inner}${text}`;
  };
  return entries.map(line).join(`\n${indent}`);
}
