import type { Plugin } from "vite";
import { runtimeScript } from "../runtime-script.ts";

const RUNTIME_PATH = "@sameframe/runtime.js";

/** Puts the runtime in front of the game's code under the dev server. A build gets nothing. */
export function sameframe(): Plugin {
  let url = "";
  return {
    name: "sameframe",
    apply: "serve",
    configureServer(server) {
      url = `${server.config.base}${RUNTIME_PATH}`;
      server.middlewares.use(url, async (_request, response) => {
        response.setHeader("Content-Type", "text/javascript; charset=utf-8");
        response.end(await runtimeScript({ mode: "editor", eval: true }));
      });
    },
    transformIndexHtml: () => [{ tag: "script", attrs: { src: url }, injectTo: "head-prepend" }],
  };
}
