import { createServer } from "node:http";
import path from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { getRequestListener } from "@hono/node-server";
import { LIMITS } from "../../protocol/limits.ts";
import { DEFAULT_CAPTURE_FOLDER, saveCapture } from "../capture-folder.ts";
import { within } from "../within.ts";
import { publishDescriptor } from "./descriptor.ts";
import { Guard } from "./guard.ts";
import { listen } from "./listen.ts";
import { Pages } from "./pages.ts";
import { LOOPBACK } from "./ports.ts";
import { routes } from "./routes.ts";
import { acceptSockets, PAGE_PATH } from "./sockets.ts";

export interface HostOptions {
  /** The folder that gets `.sameframe`. */
  project: string;
  /** A port, or several to try in order. 0 is any. Default: `SAMEFRAME_PORT`, else 7800–7849. */
  port?: number | number[];
  /** Relative to `project`. */
  captureDir?: string;
  /** Where the game is served, for the advice when no page is open. */
  gameUrl?: () => string | undefined;
  /** Ends the program, for `sameframe close`. Without it, that is refused. */
  quit?: () => Promise<void>;
}

export interface Host {
  readonly port: number;
  readonly pages: Pages;
  /** The URL with which a page from `site` (a host name and port) joins. */
  pageUrl(site: string): string;
  /** Answers the calls in flight. The descriptor is gone before it first yields. */
  close(): Promise<void>;
}

export async function startHost(options: HostOptions): Promise<Host> {
  const { project, captureDir = DEFAULT_CAPTURE_FOLDER, gameUrl = () => undefined } = options;
  const guard = new Guard();
  const pages = new Pages(gameUrl);
  // The process may be the user's dev server, whose Request and Response must stay as they are.
  const server = createServer(
    getRequestListener(routes(guard, pages, options.quit).fetch, { overrideGlobalObjects: false }),
  );
  const sockets = acceptSockets(server, guard, pages, {
    save: (file) => saveCapture(path.resolve(project, captureDir), file),
  });
  const port = await listen(server, options.port);

  let withdraw = (): void => {};
  let closing: Promise<void> | undefined;
  const close = async (): Promise<void> => {
    process.off("exit", withdraw);
    withdraw();
    pages.stop();
    await nextTurn();
    for (const socket of sockets.clients) socket.close();
    const closed = new Promise((resolve) => server.close(resolve));
    await within(LIMITS.host.closeMs, closed);
    for (const socket of sockets.clients) socket.terminate();
    server.closeAllConnections();
  };
  try {
    withdraw = publishDescriptor(project, { port, token: guard.token, pid: process.pid });
    process.on("exit", withdraw);
  } catch (thrown) {
    await close();
    throw thrown;
  }
  return {
    port,
    pages,
    pageUrl: (site) => `ws://${LOOPBACK}:${port}${PAGE_PATH}?key=${guard.pageKey(site)}`,
    close: () => {
      closing ??= close();
      return closing;
    },
  };
}
