import path from "node:path";
import type { Plugin, ResolvedConfig } from "vite";
import type { RuntimeOptions } from "../../protocol/options.ts";
import { runtimeScript } from "../runtime-script.ts";
import { afterRuntime } from "./page-scripts.ts";

const FILE = "sameframe-runtime.js";

/** Adds the runtime to a production build, as a classic script ahead of the game's. */
export function buildRuntime(options: RuntimeOptions, editor: boolean): Plugin {
  let config: ResolvedConfig;
  return {
    name: "sameframe:build",
    apply: "build",
    applyToEnvironment: (environment) => environment.config.consumer === "client",
    configResolved(resolved) {
      config = resolved;
    },
    async generateBundle() {
      const source = `${await runtimeScript(options)}\n${await afterRuntime(editor)}`;
      this.emitFile({ type: "asset", fileName: FILE, source });
    },
    transformIndexHtml(_html, page) {
      const src = config.base.startsWith(".")
        ? path.posix.relative(path.posix.dirname(page.path), `/${FILE}`)
        : `${config.base}${FILE}`;
      return [{ tag: "script", attrs: { src }, injectTo: "head-prepend" }];
    },
  };
}
