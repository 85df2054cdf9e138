/**
 * Gives a replay databases and files of its own, by putting a prefix before their names. The page, its
 * frames and its workers use one prefix, and so still share them.
 *
 * What the recording does not hold needs no copy if the game first asks for it in live play.
 */
import { quote } from "../../../util/text.ts";
import { forGame } from "../for-game.ts";
import { afterGetter, around } from "../patch.ts";
import { type Copies, storage } from "./copies.ts";

export const COPY_PREFIX = "sameframe-replay-";
/** Stands for the private file system among the names of databases. */
const FILES = `${COPY_PREFIX}files`;

let wantsReal = false;

/** Makes a request for a real database, and not for its copy. */
export function forReal(request: () => IDBOpenDBRequest): IDBOpenDBRequest {
  wantsReal = true;
  try {
    return request();
  } finally {
    wantsReal = false;
  }
}

export function isForReal(): boolean {
  return wantsReal;
}

export function makeStoragePrivate(realm: typeof globalThis, copies: Copies): void {
  storage.copies = copies;
  const prefix = `${COPY_PREFIX}${copies.id}-`;
  const copied = new Set(copies.recorded);
  const isCopy = (name: string): boolean => !copies.isLive || copied.has(name);
  const useCopy = (name: string, description: string): void => {
    // An iframe's writes are not followed, even to a database that the page has opened too.
    const isUnsaved = realm !== globalThis || !copied.has(name);
    if (copies.isOwn && isUnsaved) storage.news.emit({ unsaved: description });
    copied.add(name);
  };
  const { prototype } = realm.IDBFactory;
  const { databases, deleteDatabase } = prototype;
  const isEarlierCopy = (name: string): boolean =>
    name.startsWith(COPY_PREFIX) && !name.startsWith(prefix);
  const plain = (name: string): string => name.replace(prefix, "");
  const deleteEarlierCopies = async (factory: IDBFactory): Promise<void> => {
    for (const { name = "" } of await databases.call(factory))
      if (isEarlierCopy(name)) deleteDatabase.call(factory, name);
  };
  let isClean = false;
  for (const method of ["open", "deleteDatabase"]) {
    around<IDBFactory>(prototype, method, (call, factory, parameters) => {
      const name = `${parameters[0]}`;
      if (parameters.length === 0 || wantsReal || !isCopy(name)) return call();
      useCopy(name, `the database ${quote(name)}`);
      parameters[0] = prefix + name;
      if (!isClean) deleteEarlierCopies(factory).catch(() => {});
      isClean = true;
      return call();
    });
  }
  afterGetter(realm.IDBDatabase.prototype, "name", plain);
  around(prototype, "databases", async (call) => {
    const own = ((await call()) as IDBDatabaseInfo[]).filter(({ name = "" }) =>
      name.startsWith(COPY_PREFIX) ? name.startsWith(prefix) && isCopy(plain(name)) : !isCopy(name),
    );
    return forGame(own.map(({ name = "", version }) => ({ name: plain(name), version })));
  });
  // Saved now. The clock patches them later, and would queue them behind the call that awaits them.
  const { removeEntry, getDirectoryHandle } = realm.FileSystemDirectoryHandle?.prototype ?? {};
  around(realm.StorageManager?.prototype, "getDirectory", async (call) => {
    if (!isCopy(FILES)) return call();
    useCopy(FILES, "the private file system");
    const root = (await call()) as FileSystemDirectoryHandle;
    for await (const name of root.keys())
      if (isEarlierCopy(name))
        await removeEntry.call(root, name, { recursive: true }).catch(() => {});
    return getDirectoryHandle.call(root, prefix, { create: true });
  });
}
