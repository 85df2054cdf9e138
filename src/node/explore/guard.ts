import { createServer } from "node:http";
import type { BrowserContextOptions, Page, Request, Route } from "playwright-core";
import { WORKER_PRELUDE_GLOBAL } from "../../protocol/page-names.ts";
import type { ExploreResult } from "../../replay/explore/result.ts";
import { listen } from "../host/listen.ts";
import { LOOPBACK } from "../host/ports.ts";
import { confineSockets } from "./direct-sockets.ts";
import { isLocal, ownHosts, pagesOf, refuseRemote } from "./hosts.ts";
import { guardRedirects } from "./redirects.ts";
import { stayOnPage } from "./stay-on-page.ts";

type Blocked = ExploreResult["blocked"][number];

const REPORTER = "__sameframeBlocked";
const READS = new Set(["GET", "HEAD", "OPTIONS"]);
const MOST_LISTED = 100;

export interface Guarded {
  /** Meanwhile the game may go on to another page of its site. A redirect to another host is refused. */
  starting(load: () => Promise<unknown>): Promise<void>;
  isCutOff(): boolean;
}

/** Keeps a game that is being explored from leaving its pages, and from changing anything elsewhere. */
export class Guard {
  readonly #game: URL;
  readonly #allowRemote: boolean;
  readonly #allowRequests: boolean;
  readonly #blocked = new Map<string, Blocked>();
  /** Routes do not see WebSockets, so those to other hosts are sent to a proxy that refuses them. */
  readonly #proxy = createServer((_, response) => response.writeHead(403).end());
  #proxyPort: Promise<number> | undefined;
  #hasBlockedSocket = false;

  constructor(game: URL, { allowRemote = false, allowRequests = false }) {
    this.#allowRemote = allowRemote;
    this.#game = game;
    this.#allowRequests = allowRequests;
    this.#proxy.on("connect", ({ url }, socket) => {
      this.#hasBlockedSocket = true;
      this.#note("request", `ws://${url}`);
      socket.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\n\r\n");
    });
  }

  get blocked(): Blocked[] {
    return [...this.#blocked.values()];
  }

  async contextOptions(): Promise<BrowserContextOptions> {
    // A service worker's requests pass by the routes.
    const options = { acceptDownloads: false, serviceWorkers: "block" } as const;
    if (this.#allowRequests) return options;
    this.#proxyPort ??= listen(this.#proxy, 0);
    const own = isLocal(this.#game) ? [this.#game.hostname] : [];
    const bypass = ["<-loopback>", "http://*", "https://*", ...own].join();
    return { ...options, proxy: { server: `http://${LOOPBACK}:${await this.#proxyPort}`, bypass } };
  }

  async watch(page: Page): Promise<Guarded> {
    const context = page.context();
    let [isStarting, isCutOff] = [true, false];
    context.on("page", (popup) => void popup.close().catch(() => {}));
    page.on("download", (download) => this.#note("download", download.url()));
    const route = (route: Route, request: Request): Promise<void> => {
      const kind = this.#objection(request, page, isStarting);
      if (!kind) return route.continue();
      this.#note(kind, request.url());
      isCutOff ||= kind === "request";
      // Of all the ways to fail, only this one leaves the present page where it is.
      return route.abort("aborted");
    };
    const refusesRedirect = (url: string, method: string, isPage: boolean): boolean => {
      // Where the game's own address leads is judged once it has loaded.
      const leaves = isPage && !isStarting && new URL(url).origin !== new URL(page.url()).origin;
      const writes = !this.#maySend(new URL(url), method);
      if (leaves || writes) this.#note(leaves ? "navigation" : "request", url);
      isCutOff ||= writes;
      return leaves || writes;
    };
    const sockets = {
      own: ownHosts(this.#game),
      reporter: REPORTER,
      prelude: WORKER_PRELUDE_GLOBAL,
    };
    await Promise.all([
      guardRedirects(page, refusesRedirect),
      page.exposeFunction(REPORTER, (kind: Blocked["kind"], url: string) => {
        isCutOff ||= kind === "request";
        this.#note(kind, `${url}`);
      }),
      this.#allowRequests || page.addInitScript(confineSockets, sockets),
      page.addInitScript(stayOnPage, { reporter: REPORTER, pages: pagesOf(this.#game).source }),
      context.route("**", (...given) => route(...given).catch(() => {})),
    ]);
    return {
      starting: async (load) => {
        [isStarting, isCutOff] = [true, false];
        await load();
        isStarting = false;
        if (!this.#allowRemote) refuseRemote(new URL(page.url()));
      },
      isCutOff: () => isCutOff || this.#hasBlockedSocket,
    };
  }

  close(): void {
    this.#proxy.close();
    this.#proxy.closeAllConnections();
  }

  #objection(request: Request, page: Page, isStarting: boolean): Blocked["kind"] | undefined {
    const url = new URL(request.url());
    if (request.isNavigationRequest()) {
      const frame = frameOf(request);
      if (frame?.page() !== page) return "popup";
      const here = new URL(page.url());
      const stays = isStarting
        ? url.origin === this.#game.origin || url.origin === here.origin
        : url.origin === here.origin &&
          (url.pathname === here.pathname || pagesOf(this.#game).test(url.pathname));
      if (frame === page.mainFrame() && !stays) return "navigation";
    }
    return this.#maySend(url, request.method()) ? undefined : "request";
  }

  #maySend(url: URL, method: string): boolean {
    const isOwn = url.hostname === this.#game.hostname && isLocal(url);
    return isOwn || this.#allowRequests || READS.has(method);
  }

  #note(kind: Blocked["kind"], url: string): void {
    // A query may hold a token, and often differs each time.
    const blocked = { kind, url: url.replace(/[?#].*/s, "").replace(/^(blob|data):.*/s, "$1:") };
    if (this.#blocked.size < MOST_LISTED) this.#blocked.set(`${kind} ${blocked.url}`, blocked);
  }
}

/** A popup's first request comes before it has a frame. */
function frameOf(request: Request): ReturnType<Request["frame"]> | undefined {
  try {
    return request.frame();
  } catch {
    return undefined;
  }
}
