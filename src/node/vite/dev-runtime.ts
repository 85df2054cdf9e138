import type { IncomingMessage } from "node:http";
import type { Connect, Plugin, ViteDevServer } from "vite";
import type { RuntimeOptions } from "../../protocol/options.ts";
import { type Host, type HostOptions, startHost } from "../host/host.ts";
import { LOOPBACK } from "../host/ports.ts";
import { runtimeScript } from "../runtime-script.ts";
import { stopOnSignal } from "../signals.ts";
import { STATE_FOLDER } from "../state-folder.ts";
import { packageFolderOf } from "./nearest-package.ts";
import { afterRuntime, JOIN_HOST, NATIVE_TIMERS } from "./page-scripts.ts";
import { joinableSite } from "./page-site.ts";

const RUNTIME_PATH = "@sameframe/runtime.js";
const JOIN_PATH = "@sameframe/join";
const REFUSAL =
  "sameframe: the CLI and agents cannot reach this page. Open it on the dev server's machine, from localhost or from a name in Vite's server.allowedHosts.";
const VITE_CLIENT = /[/-]vite\/dist\/client\/client\.mjs$/;

/** Serves the runtime, and keeps a host for as long as the dev server runs. */
export function devRuntime(
  options: RuntimeOptions,
  hosting: Omit<HostOptions, "project">,
  editor: boolean,
): Plugin {
  let server: ViteDevServer | undefined;
  let running: Promise<Host> | undefined;
  let forgetSignals = (): void => {};

  const start = (current: ViteDevServer): Promise<Host> => {
    const { root, logger } = current.config;
    const project = packageFolderOf(root) ?? root;
    const gameUrl = (): string | undefined => current.resolvedUrls?.local[0];
    running ??= startHost({ ...hosting, project, gameUrl }).then((host) => {
      forgetSignals = stopOnSignal(() => host.close());
      logger.info(`sameframe: host on http://${LOOPBACK}:${host.port}`);
      return host;
    });
    return running;
  };

  const invitation = async (current: ViteDevServer, request: IncomingMessage): Promise<string> => {
    const site = joinableSite(request, current.config.server.allowedHosts);
    if (!site) return JSON.stringify({ refusal: REFUSAL });
    const query = URL.parse(`${request.url}`, "http://server")?.searchParams;
    return JSON.stringify({ url: `${(await start(current)).pageUrl(site)}&${query}` });
  };
  const script = async (current: ViteDevServer): Promise<string> => {
    await start(current);
    return `${await runtimeScript(options, JOIN_HOST)}\n${await afterRuntime(editor)}`;
  };

  return {
    name: "sameframe",
    apply: "serve",
    config: (config) =>
      config.server?.watch === null
        ? {}
        : { server: { watch: { ignored: [`**/${STATE_FOLDER}/**`] } } },
    configureServer(current) {
      server = current;
      const runtime = respond("text/javascript", () => script(current));
      const join = respond("application/json", (request) => invitation(current, request));
      // A server that mounts Vite's middlewares under the base has taken that off the URL.
      for (const base of [current.config.base, "/"]) {
        current.middlewares.use(`${base}${RUNTIME_PATH}`, runtime);
        current.middlewares.use(`${base}${JOIN_PATH}`, join);
      }
    },
    // Without a server of its own Vite may be a test runner's, so there the first page starts it.
    async buildStart() {
      if (server?.httpServer) await start(server);
    },
    async closeBundle() {
      const stopping = running;
      running = undefined;
      const host = await stopping?.catch(() => undefined);
      if (host) forgetSignals();
      await host?.close();
    },
    transform: (code, id) =>
      VITE_CLIENT.test(id) ? { code: `${NATIVE_TIMERS}${code}`, map: null } : undefined,
    transformIndexHtml: () => [
      {
        tag: "script",
        attrs: { src: `${server?.config.base}${RUNTIME_PATH}` },
        injectTo: "head-prepend",
      },
    ],
  };
}

/** Any page may read these answers, since only one that may join the host is given a credential. */
function respond(
  type: string,
  bodyFor: (request: IncomingMessage) => Promise<string>,
): Connect.NextHandleFunction {
  return (request, response, next) => {
    const headers = {
      "Content-Type": `${type}; charset=utf-8`,
      "Cache-Control": "no-store",
      "Access-Control-Allow-Origin": request.headers.origin ?? "null",
    };
    bodyFor(request).then((body) => response.writeHead(200, headers).end(body), next);
  };
}
