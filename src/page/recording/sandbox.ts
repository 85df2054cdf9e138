/**
 * A replay's own copy of what a game can store. It starts as the recording says, and what is replayed
 * never reaches the browser's real storage, so it cannot harm a person's saved games.
 */
import { afterGetter, around, aroundSetter } from "../platform/patch.ts";
import type { Copies } from "../platform/storage/copies.ts";
import { makeStoragePrivate } from "../platform/storage/private-storage.ts";

export interface SandboxContents extends Copies {
  local: Record<string, string>;
  session: Record<string, string>;
  /** As `document.cookie` gives them. */
  cookies: string;
}

export interface Sandbox extends Copies {
  contents(): SandboxContents;
}

type Realm = typeof globalThis;

/** One storage's items. */
interface Area {
  items: ReadonlyMap<string, string>;
  /** With no text it removes the item. */
  write(key: string, text?: string): void;
}

export function installSandbox(start: SandboxContents): Sandbox {
  const local = areaOver(localStorage, start.local);
  const session = areaOver(sessionStorage, start.session);
  const storages = { localStorage: storageOver(local), sessionStorage: storageOver(session) };
  const pairs = start.cookies.split("; ").filter(Boolean);
  const jar = new Map(pairs.map((pair) => [nameOf(pair), pair]));
  const { id, isOwn, recorded, databases } = start;
  const sandbox: Sandbox = {
    id,
    isOwn,
    recorded,
    databases,
    isLive: false,
    contents: () => ({
      ...start,
      local: Object.fromEntries(local.items),
      session: Object.fromEntries(session.items),
      cookies: [...jar.values()].join("; "),
    }),
  };

  function areaOver(real: Storage, stored: Record<string, string>): Area {
    const items = new Map(Object.entries(stored));
    const write = (key: string, text?: string): void => {
      if (text === undefined) {
        if (sandbox.isLive) real.removeItem(key);
        items.delete(key);
      } else {
        if (sandbox.isLive) real.setItem(key, text);
        items.set(key, text);
      }
    };
    return { items, write };
  }

  patchStorageMethods(
    new Map([
      [storages.localStorage, local],
      [storages.sessionStorage, session],
    ]),
  );
  inEachRealm((realm) => {
    for (const [name, storage] of Object.entries(storages)) afterGetter(realm, name, () => storage);
    patchCookies(realm, jar, sandbox);
    makeStoragePrivate(realm, sandbox);
  });
  return sandbox;
}

/** An iframe's first page of this origin takes over the empty window that the iframe is made with. */
function inEachRealm(patch: (realm: Realm) => void): void {
  const patched = new WeakSet<object>();
  const enter = (realm: Realm): void => {
    // Another origin's window has no prototype to show, and its storage is not the game's.
    if (!Object.getPrototypeOf(realm) || patched.has(realm.Storage)) return;
    patched.add(realm.Storage);
    patch(realm);
    const enterFrames = (): void => {
      for (const { contentWindow } of realm.document.querySelectorAll("iframe"))
        if (contentWindow) enter(contentWindow as unknown as Realm);
    };
    const watch = new MutationObserver(enterFrames);
    watch.observe(realm.document, { childList: true, subtree: true });
    realm.document.addEventListener("load", enterFrames, true);
  };
  enter(globalThis);
}

/** Games also use a storage as a plain object: `localStorage.best = 5`. */
function storageOver({ items, write }: Area): Storage {
  const isItem = (key: string | symbol): key is string =>
    typeof key === "string" && items.has(key) && !(key in Storage.prototype);
  return new Proxy(Object.create(Storage.prototype), {
    get(target, key) {
      if (key === "length") return items.size;
      return isItem(key) ? items.get(key) : target[key];
    },
    set(target, key, value) {
      if (typeof key !== "string") return Reflect.set(target, key, value);
      write(key, `${value}`);
      return true;
    },
    has: (target, key) => isItem(key) || key in target,
    deleteProperty(_, key) {
      write(String(key));
      return true;
    },
    ownKeys: () => [...items.keys()],
    getOwnPropertyDescriptor: (_, key) =>
      isItem(key)
        ? { value: items.get(key), writable: true, enumerable: true, configurable: true }
        : undefined,
  });
}

function patchStorageMethods(areas: Map<Storage, Area>): void {
  const methods: Record<string, (area: Area, ...given: unknown[]) => unknown> = {
    getItem: ({ items }, key) => items.get(`${key}`) ?? null,
    setItem: ({ write }, key, value) => write(`${key}`, `${value}`),
    removeItem: ({ write }, key) => write(`${key}`),
    clear({ items, write }) {
      for (const key of items.keys()) write(key);
    },
    key: ({ items }, index) => [...items.keys()][Number(index)] ?? null,
  };
  for (const [name, method] of Object.entries(methods)) {
    around<Storage>(Storage.prototype, name, (call, self, given) => {
      const area = areas.get(self);
      return area ? method(area, ...given) : call();
    });
  }
}

function nameOf(pair: string): string {
  return pair.slice(0, pair.indexOf("=") + 1);
}

/** The clock's own patch lies over this one, and has turned every date into a `max-age`. */
function patchCookies(realm: Realm, jar: Map<string, string>, sandbox: Sandbox): void {
  const { prototype } = realm.Document;
  afterGetter(prototype, "cookie", () => [...jar.values()].join("; "));
  aroundSetter(prototype, "cookie", (set, _self, value) => {
    if (sandbox.isLive) set();
    const [first = ""] = `${value}`.split(";");
    const pair = first.trim().replace(/\s*=\s*/, "=");
    if (/max-age=(0|-\d+)$/.test(`${value}`)) jar.delete(nameOf(pair));
    else jar.set(nameOf(pair), pair);
  });
}
