import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { build } from "vite";
import type { Site } from "./site.ts";

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".woff2": "font/woff2",
};

const builds = new Map<string, Promise<Map<string, string | Uint8Array>>>();
let served = 0;

/** The files of a minified production build, by path. Nothing is written to disk. */
async function buildGame(name: string, pixi: string) {
  const repository = path.resolve(import.meta.dirname, "../..");
  const root = name === "demo" ? repository : path.join(repository, "e2e/games", name);
  const { output } = await build({
    root,
    base: "./",
    configFile: false,
    logLevel: "error",
    resolve: {
      alias: [
        { find: /^pixi\.js$/, replacement: pixi },
        { find: /^sameframe$/, replacement: path.join(repository, "dist/index.js") },
      ],
    },
    build: { write: false, reportCompressedSize: false, chunkSizeWarningLimit: Infinity },
  });
  const files = new Map(output.map((file) => [file.fileName, file.code ?? file.source]));
  const assets = path.join(root, "public");
  for (const entry of readdirSync(assets, { recursive: true, withFileTypes: true })) {
    const file = path.join(entry.parentPath, entry.name);
    if (entry.isFile())
      files.set(path.relative(assets, file).replaceAll(path.sep, "/"), readFileSync(file));
  }
  return files;
}

/**
 * Serves a game of `e2e/games` ("gems", "runner", "orbit") or the "demo", and returns its URL. Each
 * is built once per process. `delay` gives the milliseconds by which to hold back a file.
 */
export async function serveGame(
  site: Site,
  name: string,
  { delay = (_file: string): number => 0, pixi = "pixi.js" } = {},
) {
  const key = `${name} ${pixi}`;
  if (!builds.has(key)) builds.set(key, buildGame(name, pixi));
  const folder = `/${name}-${++served}`;
  for (const [file, body] of await builds.get(key)) {
    const headers = { "content-type": TYPES[path.extname(file)] ?? "text/plain" };
    for (const route of [`${folder}/${file}`, ...(file === "index.html" ? [] : [`/${file}`])]) {
      site.route(route, (_, response) => {
        setTimeout(() => response.writeHead(200, headers).end(body), delay(file));
      });
    }
  }
  return `${site.origin}${folder}/index.html`;
}

/** `html` with its Pixi script tag pointed at another installed release. */
export function withPixi(site: Site, pixi: string, html: string) {
  const file = path.resolve(import.meta.dirname, "../../node_modules", pixi, "dist/pixi.min.js");
  const url = site.route(`/releases/${pixi}`, (_, response) => {
    response.writeHead(200, { "content-type": "text/javascript" }).end(readFileSync(file));
  });
  return html.replace("/pixi.js", url);
}

/** Serves a minified build of one module with all that it imports, and returns its URL. */
export async function serveModule(site: Site, file: string) {
  const { output } = await build({
    configFile: false,
    publicDir: false,
    logLevel: "error",
    base: "./",
    build: {
      write: false,
      reportCompressedSize: false,
      chunkSizeWarningLimit: Infinity,
      rollupOptions: { input: file },
    },
  });
  const folder = `/module-${++served}`;
  for (const { fileName, code } of output) {
    site.route(`${folder}/${fileName}`, (_, response) => {
      response.writeHead(200, { "content-type": TYPES[".js"] }).end(code);
    });
  }
  return `${site.origin}${folder}/${output.find(({ isEntry }) => isEntry).fileName}`;
}
