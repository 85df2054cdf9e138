import type { Page, Request, Response } from "playwright-core";
import type { Tab } from "../../replay/explore/tab.ts";

const FILES = new Set(["image", "media", "font", "script", "stylesheet"]);
/** What a browser asks for by itself, such as icons, and what no player would miss. */
const BROWSERS_OWN = new Set(["other", "manifest"]);
const UNMISSED = /\/(favicon[^/]*|apple-touch-icon[^/]*)$|\.map$/;

/** Follows the files that a page loads: which fail, and what its scripts say. */
export class Assets {
  readonly #failed: ReturnType<Tab["takeFailedAssets"]> = [];
  readonly #scripts: Response[] = [];

  constructor(page: Page) {
    page.on("response", (response) => {
      const request = response.request();
      if (/^(script|document)$/.test(request.resourceType())) this.#scripts.push(response);
      if (response.status() >= 400) this.#fail(request, `the server answered ${response.status()}`);
      // A dev server answers with its index page for any path that it does not have.
      else if (
        response.ok() &&
        response.headers()["content-type"]?.startsWith("text/html") &&
        isNoPage(request)
      )
        this.#fail(request, "the server answered with an HTML page");
    });
    page.on("requestfailed", (request) => {
      const reason = request.failure()?.errorText ?? "";
      if (!/ABORTED|cancel/i.test(reason)) this.#fail(request, reason);
    });
  }

  clear(): void {
    this.#failed.length = this.#scripts.length = 0;
  }

  takeFailed(): ReturnType<Tab["takeFailedAssets"]> {
    return this.#failed.splice(0).sort((a, b) => a.url.localeCompare(b.url));
  }

  scripts(): Promise<string[]> {
    return Promise.all(this.#scripts.map((response) => response.text().catch(() => "")));
  }

  #fail(request: Request, reason: string): void {
    const url = request.url();
    const { pathname } = new URL(url);
    // A game may ask its server for a save that is not there yet, which is no file.
    const isFile = FILES.has(request.resourceType()) || /\.\w{2,5}$/.test(pathname);
    if (
      isFile &&
      request.method() === "GET" &&
      !request.isNavigationRequest() &&
      !BROWSERS_OWN.has(request.resourceType()) &&
      !UNMISSED.test(pathname)
    )
      this.#failed.push({ url, reason });
  }
}

function isNoPage(request: Request): boolean {
  return /\.(png|jpe?g|webp|avif|gif|svg|ktx2?|mp[34]|ogg|wav|m4a|webm|json|m?js|css|woff2?|[to]tf|fnt|glb|gltf|wasm)$/i.test(
    new URL(request.url()).pathname,
  );
}
