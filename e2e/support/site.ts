import { readFile } from "node:fs/promises";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";

const root = path.resolve(import.meta.dirname, "../..");

const LIBRARIES = {
  "/pixi.js": ["node_modules/pixi.js/dist/pixi.min.js", "text/javascript"],
  "/gsap.js": ["node_modules/gsap/dist/gsap.min.js", "text/javascript"],
  "/motion.js": ["node_modules/motion/dist/motion.js", "text/javascript"],
  "/font.woff2": [
    "node_modules/@fontsource/orbitron/files/orbitron-latin-900-normal.woff2",
    "font/woff2",
  ],
};

/** A loopback server for pages that tests and benchmarks write inline. */
export async function startSite() {
  const routes = new Map<string, RequestListener>();
  const server = createServer((request, response) => {
    const route = routes.get(new URL(`${request.url}`, "http://site").pathname);
    if (route) route(request, response);
    else response.writeHead(404).end();
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  const site = {
    origin,
    /** Tags that go first in every page. */
    head: "",
    /** Returns the URL. */
    route(pathname: string, listener: RequestListener) {
      routes.set(pathname, listener);
      return `${origin}${pathname}`;
    },
    /** Returns the URL. */
    page(html: string, headers = {}) {
      return site.route(`/page-${routes.size}`, (_, response) => {
        response.writeHead(200, { "content-type": "text/html; charset=utf-8", ...headers });
        response.end(
          `<!doctype html><link rel="icon" href="data:,">${site.head}<body style="margin: 0">${html}`,
        );
      });
    },
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
  for (const [pathname, [file, type]] of Object.entries(LIBRARIES)) {
    const body = await readFile(path.join(root, file));
    site.route(pathname, (_, response) => {
      response.writeHead(200, { "content-type": type, "cache-control": "max-age=3600" }).end(body);
    });
  }
  return site;
}

export type Site = Awaited<ReturnType<typeof startSite>>;
