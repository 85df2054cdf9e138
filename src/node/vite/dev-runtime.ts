import type { IncomingMessage } from "node:http";
import { isIP } from "node:net";
import type { Connect, Plugin, ViteDevServer } from "vite";
import type { RuntimeOptions } from "../../protocol/options.ts";
import { type Host, type HostOptions, startHost } from "../host/host.ts";
import { newPageName } from "../host/pages.ts";
import { LOOPBACK } from "../host/ports.ts";
import { runtimeScript } from "../runtime-script.ts";
import { stopOnSignal } from "../signals.ts";
import { packageFolderOf } from "./nearest-package.ts";
import { afterRuntime, joinHostScript, NATIVE_TIMERS } from "./page-scripts.ts";

const RUNTIME_PATH = "@sameframe/runtime.js";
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

  const scriptFor = async (current: ViteDevServer, request: IncomingMessage): Promise<string> => {
    const site = joinableSite(request, current.config.server.allowedHosts);
    const join = site && joinHostScript((await start(current)).pageUrl(site), newPageName());
    return `${await runtimeScript(options, join)}\n${await afterRuntime(editor)}`;
  };

  return {
    name: "sameframe",
    apply: "serve",
    configureServer(current) {
      server = current;
      const serve: Connect.NextHandleFunction = (request, response, next) => {
        scriptFor(current, request).then((script) => {
          response.setHeader("Content-Type", "text/javascript; charset=utf-8");
          response.setHeader("Cache-Control", "no-store");
          response.end(script);
        }, next);
      };
      // A server that mounts Vite's middlewares under the base has taken that off the URL.
      for (const base of [current.config.base, "/"])
        current.middlewares.use(`${base}${RUNTIME_PATH}`, serve);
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

/**
 * The site of a page that may join the host: one on this machine, under a name that is the dev
 * server's own. Older Vites check the name only after plugins have answered, and before 6.0.9
 * they have no `allowedHosts`.
 */
function joinableSite(
  { headers, socket }: IncomingMessage,
  allowed: readonly string[] | true = [],
): string | undefined {
  const { remoteAddress = "", localAddress } = socket;
  const isLocal = remoteAddress === localAddress || /^(::ffff:)?127\./.test(remoteAddress);
  const site = String(headers.host ?? headers[":authority"]);
  const name = site.toLowerCase().replace(/:\d+$|[[\]]/g, "");
  const isOwn =
    allowed === true ||
    isIP(name) !== 0 ||
    [".localhost", ...allowed].some((own) =>
      own.startsWith(".") ? `.${name}`.endsWith(own) : name === own,
    );
  return isLocal && isOwn ? site : undefined;
}
