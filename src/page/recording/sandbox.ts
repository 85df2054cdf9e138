/**
 * A replay's own copy of what a game can store. It starts as the recording says, and the browser's real
 * storage is neither read nor written, so a replay cannot harm a person's saved games.
 */
import type { DatabaseSnapshot } from "../../protocol/recording.ts";
import { afterGetter, around, aroundSetter } from "../platform/patch.ts";

export interface SandboxContents {
  id: string;
  local: Record<string, string>;
  session: Record<string, string>;
  /** As `document.cookie` gives them. */
  cookies: string;
  /** Those that the game has not opened yet. */
  databases: Record<string, DatabaseSnapshot>;
}

/** Returns the way to read what it holds by then. */
export function installSandbox(start: SandboxContents): () => SandboxContents {
  const areas = new Map<Storage, Map<string, string>>();
  const [local, session] = (["local", "session"] as const).map((name) => {
    const items = new Map(Object.entries(start[name]));
    const storage = storageOver(items);
    areas.set(storage, items);
    afterGetter(window, `${name}Storage`, () => storage);
    return items;
  }) as [Map<string, string>, Map<string, string>];
  patchStorageMethods(areas);
  const cookies = patchCookies(start.cookies);
  return () => ({
    ...start,
    local: Object.fromEntries(local),
    session: Object.fromEntries(session),
    cookies: cookies(),
  });
}

/** Games also use a storage as a plain object: `localStorage.best = 5`. */
function storageOver(items: Map<string, string>): Storage {
  const isItem = (key: string | symbol): key is string =>
    typeof key === "string" && items.has(key) && !(key in Storage.prototype);
  return new Proxy(Object.create(Storage.prototype), {
    get(target, key) {
      if (key === "length") return items.size;
      return isItem(key) ? items.get(key) : target[key];
    },
    set: (target, key, value) =>
      typeof key === "string" ? !!items.set(key, `${value}`) : Reflect.set(target, key, value),
    has: (target, key) => isItem(key) || key in target,
    deleteProperty: (_, key) => items.delete(key as string) || true,
    ownKeys: () => [...items.keys()],
    getOwnPropertyDescriptor: (_, key) =>
      isItem(key)
        ? { value: items.get(key), writable: true, enumerable: true, configurable: true }
        : undefined,
  });
}

function patchStorageMethods(areas: Map<Storage, Map<string, string>>): void {
  const methods: Record<string, (items: Map<string, string>, ...given: unknown[]) => unknown> = {
    getItem: (items, key) => items.get(`${key}`) ?? null,
    setItem: (items, key, value) => void items.set(`${key}`, `${value}`),
    removeItem: (items, key) => void items.delete(`${key}`),
    clear: (items) => items.clear(),
    key: (items, index) => [...items.keys()][Number(index)] ?? null,
  };
  for (const [name, method] of Object.entries(methods)) {
    around<Storage>(Storage.prototype, name, (call, self, given) => {
      const items = areas.get(self);
      return items ? method(items, ...given) : call();
    });
  }
}

/** The clock's own patch lies over this one, and has turned every date into a `max-age`. */
function patchCookies(start: string): () => string {
  const nameOf = (pair: string): string => pair.slice(0, pair.indexOf("=") + 1);
  const pairs = start.split("; ").filter(Boolean);
  const jar = new Map(pairs.map((pair) => [nameOf(pair), pair]));
  const read = (): string => [...jar.values()].join("; ");
  afterGetter(Document.prototype, "cookie", read);
  aroundSetter(Document.prototype, "cookie", (_set, _self, value) => {
    const [first = ""] = `${value}`.split(";");
    const pair = first.trim().replace(/\s*=\s*/, "=");
    if (/max-age=(0|-\d+)$/.test(`${value}`)) jar.delete(nameOf(pair));
    else jar.set(nameOf(pair), pair);
  });
  return read;
}
