import type { Plugin } from "vite";
import { parseParameters } from "../../common/parameters.ts";
import { buildRuntime } from "./build-runtime.ts";
import { devRuntime } from "./dev-runtime.ts";
import { discovery } from "./discovery.ts";
import { pluginOptions, type SameframeOptions } from "./options.ts";

export type { SameframeOptions };

/**
 * Under the dev server: puts the runtime in front of the game's code, loads `*.commands.ts` and
 * starts the host. A build gets nothing, unless `build` is set.
 */
export function sameframe(options: SameframeOptions = {}): Plugin[] {
  const {
    build,
    editor = false,
    port,
    captureDir,
    ...runtime
  } = parseParameters("sameframe()", pluginOptions, options);
  return [
    devRuntime({ mode: "editor", eval: true, ...runtime }, { port, captureDir }, editor),
    ...(build ? [buildRuntime({ mode: "player", eval: false, ...runtime }, editor)] : []),
    { ...discovery(), apply: build ? undefined : "serve" },
  ];
}
