export interface Cookie {
  /** `name=value`, as `document.cookie` lists it. */
  pair: string;
  /** The attributes with which it was set. */
  attributes: string;
  /** A game date. Undefined for a cookie that lasts for the session. */
  expires: number | undefined;
}

export type StoreItem = CookieInit & { maxAge?: number | null };

/** The last `max-age` overrides any earlier one, and any `expires`. */
export function lasting(text: string, ms: number): string {
  return `${text}; max-age=${Math.ceil(ms / 1000)}`;
}

function attribute(attributes: string, name: string): string | undefined {
  const matches = [...attributes.matchAll(new RegExp(`;\\s*${name}\\s*=([^;]*)`, "gi"))];
  return matches.at(-1)?.[1]?.trim();
}

/** Setting a cookie replaces the one with the same name, domain and path. */
export function identityOf({ pair, attributes }: Cookie, pagePath: string): string {
  const folder = pagePath.replace(/\/[^/]*$/, "") || "/";
  const domain = attribute(attributes, "domain")?.replace(/^\./, "").toLowerCase();
  return [pair.split("=")[0], domain, attribute(attributes, "path") || folder].join(";");
}

export function parseCookie(text: string, now: number): Cookie {
  const [first = ""] = text.split(";");
  const attributes = text.slice(first.length);
  const [maxAge = "", date = ""] = ["max-age", "expires"].map((name) =>
    attribute(attributes, name),
  );
  // A browser ignores a date that does not name its month, and takes every date as UTC.
  const dated = /[a-z]{3}/i.test(date)
    ? Date.parse(`${date.replace(/(GMT|UTC).*/, "")} GMT`)
    : Number.NaN;
  const expires = /^-?\d+$/.test(maxAge) ? now + Number(maxAge) * 1000 : dated;
  const pair = first.trim().replace(/\s*=\s*/, "=");
  return { pair, attributes, expires: Number.isNaN(expires) ? undefined : expires };
}

export function fromStoreItem(item: StoreItem, now: number): Cookie {
  const {
    name,
    value,
    domain,
    path = "/",
    sameSite = "strict",
    partitioned,
    maxAge,
    expires,
  } = item;
  const attributes = `; path=${path}; samesite=${sameSite}; secure${domain ? `; domain=${domain}` : ""}${partitioned ? "; partitioned" : ""}`;
  const date = typeof maxAge === "number" ? now + maxAge * 1000 : (expires ?? undefined);
  return { pair: `${name}=${value}`, attributes, expires: date && Number(date) };
}
