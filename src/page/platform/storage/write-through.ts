/**
 * Someone who plays on from a rewind is really playing, but the game is connected to a copy of its
 * database. So the writes of each transaction that completes are made again in the real one. Putting
 * the copy in its place would drop every record that was saved in the rewound frames.
 */
import { messageOf } from "../../../protocol/command-error.ts";
import { quote } from "../../../util/text.ts";
import { around } from "../patch.ts";
import { type Copies, storage } from "./copies.ts";
import { addStore, layoutOf, type StoreLayout } from "./database-copy.ts";
import { forReal } from "./private-storage.ts";

interface Write {
  request: IDBRequest<IDBValidKey>;
  store: string;
  repeat(store: IDBObjectStore, key: IDBValidKey): void;
}

export class WriteThrough {
  readonly #copies: Copies;
  /** The game's connections to copies, each with its stores once its upgrade is over. */
  readonly #layouts = new WeakMap<IDBDatabase, StoreLayout[] | undefined>();
  readonly #writes = new WeakMap<IDBTransaction, Write[]>();

  constructor(copies: Copies) {
    this.#copies = copies;
    const { prototype: stores } = IDBObjectStore;
    const { prototype: cursors } = IDBCursor;
    const putting = (_: unknown, value: unknown): Write["repeat"] => {
      const clone = structuredClone(value);
      return (store, key) => put(store, clone, key);
    };
    this.#follow(stores, "put", putting);
    this.#follow(stores, "add", putting);
    this.#follow(cursors, "update", putting);
    this.#follow(stores, "clear", () => (store) => store.clear());
    this.#follow(stores, "delete", (_, keys) => (store) => store.delete(keys as IDBKeyRange));
    this.#follow(
      cursors,
      "delete",
      ({ primaryKey }) =>
        (store) =>
          store.delete(primaryKey),
    );
  }

  /** Takes a request of the game's to open or delete a database. */
  requested(method: string, name: string, request: IDBOpenDBRequest): void {
    if (!this.#copies.recorded.includes(name)) return;
    if (method === "open") {
      request.addEventListener("upgradeneeded", () => this.#layouts.set(request.result, undefined));
      // Now, since the game may close the connection before it writes.
      request.addEventListener("success", () => this.#layoutOf(request.result));
    } else if (this.#copies.isLive) forReal(() => indexedDB.deleteDatabase(name));
  }

  #follow<Owner extends IDBObjectStore | IDBCursor>(
    prototype: Owner,
    method: string,
    prepare: (owner: Owner, given: unknown) => Write["repeat"],
  ): void {
    around<Owner>(prototype, method, (call, owner, [given]) => {
      const request = call() as IDBRequest<IDBValidKey>;
      const source = "source" in owner ? owner.source : (owner as IDBObjectStore);
      const { name, transaction } = "objectStore" in source ? source.objectStore : source;
      if (this.#copies.isLive && this.#layouts.has(transaction.db))
        this.#writesOf(transaction).push({ request, store: name, repeat: prepare(owner, given) });
      return request;
    });
  }

  #writesOf(transaction: IDBTransaction): Write[] {
    const known = this.#writes.get(transaction);
    if (known) return known;
    const writes: Write[] = [];
    this.#writes.set(transaction, writes);
    const { db: copy, mode } = transaction;
    const open = (): Promise<IDBDatabase> => openReal(copy, this.#layoutOf(copy));
    const failed = (thrown: unknown): void =>
      storage.news.emit({ unsaved: `the database ${quote(copy.name)} (${messageOf(thrown)})` });
    // It is opened meanwhile, since the game may leave the page as soon as it has saved.
    const opening = mode === "versionchange" ? undefined : open();
    opening?.catch(() => {});
    transaction.addEventListener("abort", () => opening?.then((real) => real.close(), failed));
    const save = (): unknown =>
      (opening ?? open()).then((real) => repeatAll(real, writes)).catch(failed);
    transaction.addEventListener("complete", save, { capture: true });
    return writes;
  }

  #layoutOf(copy: IDBDatabase): StoreLayout[] {
    const read = (name: string): StoreLayout => layoutOf(copy.transaction(name).objectStore(name));
    const layout = this.#layouts.get(copy) ?? [...copy.objectStoreNames].map(read);
    this.#layouts.set(copy, layout);
    return layout;
  }
}

/** Brings it up to the copy's version, unless it is ahead. */
function openReal({ name, version }: IDBDatabase, layout: StoreLayout[]): Promise<IDBDatabase> {
  const open = (wanted?: number): Promise<IDBDatabase> =>
    new Promise((resolve, reject) => {
      const request = forReal(() => indexedDB.open(name, wanted));
      request.onupgradeneeded = (): void => {
        for (const store of layout) addStore(request.transaction as IDBTransaction, store);
      };
      request.onsuccess = (): void => resolve(request.result);
      request.onerror = (event): void => {
        event.preventDefault();
        reject(request.error);
      };
    });
  return open(version).catch(() => open());
}

function repeatAll(real: IDBDatabase, writes: Write[]): Promise<unknown> {
  try {
    const transaction = real.transaction(
      [...new Set(writes.map(({ store }) => store))],
      "readwrite",
    );
    for (const { request, store, repeat } of writes)
      if (!request.error) repeat(transaction.objectStore(store), request.result);
    transaction.commit();
    return new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = (): void => reject(transaction.error);
    });
  } finally {
    real.close();
  }
}

/** Under the key that the copy gave it, since the real store may have counted further. */
function put(store: IDBObjectStore, value: unknown, key: IDBValidKey): void {
  const { keyPath, autoIncrement } = store;
  if (autoIncrement && typeof keyPath === "string") {
    const names = keyPath.split(".");
    let holder = value as Record<string, unknown>;
    for (const name of names.slice(0, -1)) {
      holder[name] ??= {};
      holder = holder[name] as typeof holder;
    }
    holder[names.at(-1) as string] = key;
  }
  store.put(value, keyPath === null ? key : undefined);
}
