import { existsSync } from "node:fs";
import { type EnvironmentOptions, normalizePath } from "vite";
import { COMMAND_FILES } from "./command-files.ts";

/**
 * What to add to the files in which Vite looks for dependencies. One that its first scan misses
 * costs a reload, and no HTML file names the command files.
 */
export function scanEntries({ optimizeDeps, input, build }: EnvironmentOptions): string[] {
  if (optimizeDeps?.entries) return [COMMAND_FILES];
  // Naming any entry turns off Vite's own choice of them, so that choice is restated.
  const inputs = input ?? (build?.rolldownOptions ?? build?.rollupOptions)?.input;
  if (!inputs) return ["**/*.html", "!**/__tests__/**", "!**/coverage/**", COMMAND_FILES];
  const files = typeof inputs === "string" ? [inputs] : Object.values(inputs);
  return [...files.map(patternOf), COMMAND_FILES];
}

/** An input may start with a slash and yet be relative to the root. */
function patternOf(input: string): string {
  const file = existsSync(input) ? input : input.replace(/^\//, "");
  return normalizePath(file).replace(/[()[\]{}*?|]|[!+@](?=\()/g, "\\$&");
}
