import { clip } from "../../util/text.ts";

/** What is loading, such as `"a FileReader"` or `["the image", url]`. */
export type LoadName = string | [kind: string, url: unknown];

export interface LoadIdentity {
  /** Its kind and its whole URL. */
  key: string;
  /** The same without the query. Messages use this. */
  label: string;
  hasUrl: boolean;
}

/** A URL without its query, which may hold a secret and differs from one poll to the next. */
export function shortUrl(url: unknown): string {
  return clip(String(url).replace(/[?#].*/s, ""), 200);
}

export function identify(name: LoadName): LoadIdentity {
  if (typeof name === "string") return { key: name, label: name, hasUrl: false };
  const [kind, url] = name;
  return { key: `${kind} ${String(url)}`, label: `${kind} ${shortUrl(url)}`, hasUrl: true };
}

/** For what a run reports, which must repeat: a blob's URL differs on every run. */
export function describeUrl(url: string): string {
  return url.startsWith("blob:") ? "from memory" : shortUrl(url);
}
