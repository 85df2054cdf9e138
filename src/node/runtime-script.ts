import { readFile } from "node:fs/promises";
import type { RuntimeOptions } from "../protocol/options.ts";
import { OPTIONS_GLOBAL } from "../protocol/page-names.ts";

/**
 * The runtime with its options, as one classic script to run before any game code. `prelude` runs
 * between the two, and may add to the options.
 */
export async function runtimeScript(options: RuntimeOptions, prelude = ""): Promise<string> {
  // Every Node bundle is built into the folder that holds the runtime.
  const runtime = await readFile(new URL(/* @vite-ignore */ "runtime.js", import.meta.url), "utf8");
  // Those of an earlier copy win, even in a frame that they kept it out of.
  const all = `globalThis.${OPTIONS_GLOBAL}`;
  const value = `{ ...${JSON.stringify(options)}, ...${all} }`;
  // Not assigned, so that a game which lists the window's properties does not find it.
  const define = `Object.defineProperty(globalThis, "${OPTIONS_GLOBAL}", { value: ${value}, writable: true });`;
  return `${define}${prelude}\n${runtime}`;
}

export function editorScript(): Promise<string> {
  return readFile(new URL(/* @vite-ignore */ "editor.js", import.meta.url), "utf8");
}
