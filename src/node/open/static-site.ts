import { createServer } from "node:http";
import { unescape as unescapeUrl } from "node:querystring";
import { getRequestListener, type HttpBindings } from "@hono/node-server";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { getPath } from "hono/utils/url";
import { refuseForeignHost } from "../host/guard.ts";
import { listen } from "../host/listen.ts";
import { LOOPBACK } from "../host/ports.ts";

export interface StaticSite {
  origin: string;
  close(): void;
}

/** Serves a folder on loopback, without its hidden files. */
export async function serveFolder(root: string): Promise<StaticSite> {
  // Games join paths as in `assets//sky.png`, which other servers take and `serveStatic` does not.
  const app = new Hono<{ Bindings: HttpBindings }>({
    getPath: (request): string => getPath(request).replace(/\/{2,}/g, "/"),
  });
  app.use(async (context, next) => {
    const isHidden = /[\\/]\./.test(unescapeUrl(context.req.path));
    if (isHidden || refuseForeignHost(context.env.incoming)) return context.text("Forbidden", 403);
    context.header("Cache-Control", "no-cache");
    return next();
  });
  app.use(serveStatic({ root }));
  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  return {
    origin: `http://${LOOPBACK}:${await listen(server, 0)}`,
    close: () => {
      server.close();
      server.closeAllConnections();
    },
  };
}
