/**
 * Copies an IndexedDB database to JSON and back. Each function makes its request at once, since the
 * browser serves a database's requests in order, and the game's own comes right after.
 */
import { parse, stringify } from "devalue";
import { fromUint8Array, toUint8Array } from "js-base64";
import { LIMITS } from "../../../protocol/limits.ts";
import type { DatabaseSnapshot } from "../../../protocol/recording.ts";

type Open = (version?: number) => IDBOpenDBRequest;
type Store = DatabaseSnapshot["stores"][number];
export type StoreLayout = Omit<Store, "records">;
type Pair = [key: IDBValidKey, value: unknown];

export async function readDatabase(open: Open): Promise<DatabaseSnapshot> {
  const { version, stores } = await readStores(open());
  const budget = { bytes: LIMITS.recording.databaseBytes };
  const encoded = stores.map(async ({ pairs, ...store }) => ({
    ...store,
    records: await encode(pairs, budget),
  }));
  return { version, stores: await Promise.all(encoded) };
}

/** It does nothing if the database is there already. */
export function writeDatabase(open: Open, { version, stores }: DatabaseSnapshot): void {
  if (version === 0) return;
  const request = open(version);
  request.onsuccess = (): void => request.result.close();
  request.onerror = (event): void => event.preventDefault();
  request.onupgradeneeded = (): void => {
    for (const { records, ...layout } of stores) {
      const store = addStore(request.transaction as IDBTransaction, layout);
      for (const [key, value] of parse(records, { Blob: blobOf }) as Pair[])
        store.put(value, layout.keyPath === null ? key : undefined);
    }
  };
}

/** Makes whichever of the store and its indexes are missing. */
export function addStore(upgrade: IDBTransaction, layout: StoreLayout): IDBObjectStore {
  const { name, keyPath, autoIncrement, indexes } = layout;
  const store = upgrade.objectStoreNames.contains(name)
    ? upgrade.objectStore(name)
    : upgrade.db.createObjectStore(name, { keyPath, autoIncrement });
  for (const index of indexes)
    if (!store.indexNames.contains(index.name)) store.createIndex(index.name, index.keyPath, index);
  return store;
}

export function layoutOf(store: IDBObjectStore): StoreLayout {
  const { name, keyPath, autoIncrement } = store;
  const indexes = [...store.indexNames].map((indexName) => {
    const { keyPath, unique, multiEntry } = store.index(indexName);
    return { name: indexName, keyPath, unique, multiEntry };
  });
  return { name, keyPath, autoIncrement, indexes };
}

function readStores(
  request: IDBOpenDBRequest,
): Promise<{ version: number; stores: (StoreLayout & { pairs: Pair[] })[] }> {
  return new Promise((resolve, reject) => {
    // To open a database that does not exist makes it, unless this is aborted.
    request.onupgradeneeded = (): void => request.transaction?.abort();
    request.onerror = (event): void => {
      event.preventDefault();
      resolve({ version: 0, stores: [] });
    };
    request.onsuccess = (): void => {
      const database = request.result;
      const { version, objectStoreNames } = database;
      const names = [...objectStoreNames];
      const transaction = names.length > 0 ? database.transaction(names) : undefined;
      const stores = names.map((name) =>
        readStore(transaction?.objectStore(name) as IDBObjectStore),
      );
      database.close();
      const finish = (): void => resolve({ version, stores: stores.map((read) => read()) });
      if (!transaction) finish();
      transaction?.addEventListener("complete", finish);
      transaction?.addEventListener("abort", () => reject(transaction.error));
    };
  });
}

/** Call the result once the transaction is complete. */
function readStore(store: IDBObjectStore): () => StoreLayout & { pairs: Pair[] } {
  const layout = layoutOf(store);
  const [keys, values] = [store.getAllKeys(), store.getAll()];
  return () => {
    const all = values.result;
    const pairs = keys.result.map((key, index): Pair => [key, all[index]]);
    return { ...layout, pairs };
  };
}

type BlobData = [base64: string, type: string, name?: string, lastModified?: number];

/** A Blob's bytes come later, so a first pass finds the Blobs, and the size. */
async function encode(pairs: Pair[], budget: { bytes: number }): Promise<string> {
  const blobs = new Map<Blob, BlobData>();
  const spend = (bytes: number): void => {
    budget.bytes -= bytes;
    if (budget.bytes < 0) throw new Error(`it is over ${LIMITS.recording.databaseBytes} bytes`);
  };
  const find = (value: unknown): unknown => {
    const { byteLength } = ArrayBuffer.isView(value) ? value.buffer : Object(value);
    spend(typeof value === "string" ? value.length : Number(byteLength) || 8);
    if (!(value instanceof Blob)) return false;
    spend(value.size);
    blobs.set(value, ["", value.type]);
    return true;
  };
  const text = stringify(pairs, { Blob: find });
  if (blobs.size === 0) return text;
  for (const [blob, data] of blobs) {
    data[0] = fromUint8Array(new Uint8Array(await blob.arrayBuffer()));
    if (blob instanceof File) data.push(blob.name, blob.lastModified);
  }
  return stringify(pairs, { Blob: (value) => blobs.get(value) });
}

function blobOf([base64, type, name, lastModified]: BlobData): Blob {
  const parts = [toUint8Array(base64).slice()];
  return name === undefined
    ? new Blob(parts, { type })
    : new File(parts, name, { type, lastModified });
}
