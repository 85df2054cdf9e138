import path from "node:path";
import { createServer } from "vite";

/** The demo under its dev server, on a free port and with a cache of its own. */
export async function startDemo(cacheDir: string) {
  const root = path.resolve(import.meta.dirname, "../..");
  process.env.SAMEFRAME_PORT = "0";
  const server = await createServer({
    root,
    cacheDir,
    logLevel: "error",
    server: { port: 0, watch: null },
  });
  await server.listen();
  return { url: `${server.resolvedUrls?.local[0]}`, close: () => server.close() };
}
