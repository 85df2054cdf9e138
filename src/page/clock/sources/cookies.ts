/**
 * The browser expires cookies by the real date, and a game works their dates out from its own. So the
 * browser is told to keep each cookie for longer, and it is deleted here when its game date comes.
 * When the page goes, each is handed to the browser with the time that it has left.
 */

import { realDate } from "../../platform/natives.ts";
import { around, aroundSetter } from "../../platform/patch.ts";
import type { SourceHost } from "../source.ts";
import {
  type Cookie,
  fromStoreItem,
  identityOf,
  lasting,
  parseCookie,
  type StoreItem,
} from "./cookie-text.ts";

/** How far game time may fall behind real time, as in a pause, before the browser drops a cookie. */
const GRACE_MS = 24 * 3600_000;

export function cookies({ time, frames }: SourceHost): void {
  const native = Object.getOwnPropertyDescriptor(Document.prototype, "cookie");
  const expiring = new Map<string, Cookie>();
  let nextExpiry = Infinity;

  function track(cookie: Cookie): void {
    const { expires = -Infinity } = cookie;
    const identity = identityOf(cookie, location.pathname);
    expiring.delete(identity);
    if (expires <= time.date()) return;
    expiring.set(identity, cookie);
    nextExpiry = Math.min(nextExpiry, expires);
  }

  /** Leaves those that are due by `date` to the browser, which deletes any with no time left. */
  function handOver(date: number): void {
    const listed = native?.get?.call(document).split("; ");
    nextExpiry = Infinity;
    for (const [identity, { pair, attributes, expires = 0 }] of expiring) {
      if (expires > date) {
        nextExpiry = Math.min(nextExpiry, expires);
        continue;
      }
      expiring.delete(identity);
      // A server may have replaced or deleted it since.
      if (listed.includes(pair))
        native?.set?.call(document, lasting(pair + attributes, expires - time.date()));
    }
  }

  frames.started.on(() => {
    if (expiring.size > 0 && time.date() >= nextExpiry) handOver(time.date());
  });
  addEventListener("pagehide", () => expiring.size > 0 && handOver(Infinity));

  aroundSetter(Document.prototype, "cookie", (set, self, value) => {
    if (self !== document) return set();
    const text = `${value}`;
    const cookie = parseCookie(text, time.date());
    const keepMs = realLifetime(cookie, time.date());
    set(keepMs === undefined ? text : lasting(text, keepMs));
    track(cookie);
  });

  const store = globalThis.CookieStore?.prototype;
  around(store, "set", (call, _, parameters) => {
    const [first, value] = parameters;
    const item = (
      parameters.length > 1 ? { name: first, value } : { ...(first as object) }
    ) as StoreItem;
    // The browser refuses an item with both.
    if (item.expires != null && item.maxAge != null) return call();
    const cookie = fromStoreItem(item, time.date());
    const keepMs = realLifetime(cookie, time.date());
    track(cookie);
    if (keepMs !== undefined)
      parameters[0] = { ...item, maxAge: undefined, expires: realDate() + keepMs };
    return call();
  });
  const withGameDate = (item: (CookieListItem & { expires?: unknown }) | null): unknown => {
    if (!item?.expires) return item;
    const pair = `${item.name}=${item.value}`;
    const tracked = [...expiring.values()].find((cookie) => cookie.pair === pair);
    item.expires = tracked?.expires ?? Number(item.expires) + time.date() - realDate();
    return item;
  };
  around(store, "get", (call) => (call() as Promise<CookieListItem | null>).then(withGameDate));
  around(store, "getAll", (call) =>
    (call() as Promise<CookieListItem[]>).then((items) => items.map(withGameDate)),
  );
}

/** For how many real milliseconds the browser is to keep it. */
function realLifetime({ expires }: Cookie, now: number): number | undefined {
  if (expires === undefined) return undefined;
  return expires > now ? expires - now + GRACE_MS : -GRACE_MS;
}
