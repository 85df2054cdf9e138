import { statSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { CommandError } from "../../protocol/command-error.ts";
import { siteRootOf } from "./site-root.ts";
import { serveFolder } from "./static-site.ts";

export interface Location {
  url: string;
  /** The folder that is served there, if one is. */
  folder?: string;
  close(): void;
}

const BARE_ADDRESS = /^(localhost|[\d.]+|\[[\da-f:]+\]):\d+(\/|\?|$)/i;

/** Turns a URL, a folder or an HTML file into a URL, and serves it if it is on disk. */
export async function locate(typed: string): Promise<Location> {
  const place = placeOf(typed);
  if (place instanceof URL) return { url: place.href, close: () => {} };
  const site = await serveFolder(place.folder);
  return { url: `${site.origin}/${place.page}`, folder: place.folder, close: site.close };
}

/** Reads a URL, a folder or an HTML file as typed. `page` is the file's address in the folder to serve. */
export function placeOf(typed: string): URL | { folder: string; page: string } {
  const text = typed.trim();
  const url = URL.parse(BARE_ADDRESS.test(text) ? `http://${text}` : text);
  if (url && /^https?:$/.test(url.protocol)) return url;

  const place = url?.protocol === "file:" ? fileURLToPath(url) : path.resolve(text);
  const kind = statSync(place, { throwIfNoEntry: false });
  const file = kind?.isDirectory() ? path.join(place, "index.html") : place;
  if (!/\.html?$/i.test(file) || !statSync(file, { throwIfNoEntry: false })?.isFile()) {
    const fault = kind
      ? `${place} is no HTML file, and holds no index.html`
      : `${place} does not exist`;
    const message = `${fault}. Give an http(s) URL, the folder of a built game, or an HTML file.`;
    throw new CommandError("invalid_usage", message);
  }
  const folder = siteRootOf(file);
  const steps = path.relative(folder, file).split(path.sep).map(encodeURIComponent);
  return { folder, page: (kind?.isDirectory() ? steps.with(-1, "") : steps).join("/") };
}
