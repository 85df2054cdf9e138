import { statSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { CommandError } from "../../protocol/command-error.ts";
import { serveFolder } from "./static-site.ts";

export interface Location {
  url: string;
  close(): void;
}

const BARE_ADDRESS = /^(localhost|[\d.]+|\[[\da-f:]+\]):\d+(\/|\?|$)/i;

/** Turns a URL, a folder or an HTML file into a URL, and serves it if it is on disk. */
export async function locate(typed: string): Promise<Location> {
  const text = typed.trim();
  const url = URL.parse(BARE_ADDRESS.test(text) ? `http://${text}` : text);
  if (url && /^https?:$/.test(url.protocol)) return { url: url.href, close: () => {} };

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
  const site = await serveFolder(path.dirname(file));
  const name = kind?.isDirectory() ? "" : encodeURIComponent(path.basename(file));
  return { url: `${site.origin}/${name}`, close: site.close };
}
