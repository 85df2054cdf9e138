/**
 * Gives a replay databases and files of its own, by putting a prefix before their names. The page, its
 * frames and its workers use one prefix, and so still share them.
 */
import { forGame } from "./for-game.ts";
import { afterGetter, around } from "./patch.ts";

export const COPY_PREFIX = "sameframe-replay-";

let ownPrefix: string | undefined;

/** Set in a replay. */
export function storagePrefix(): string | undefined {
  return ownPrefix;
}

export function makeStoragePrivate(realm: typeof globalThis, prefix: string): void {
  ownPrefix = prefix;
  const { prototype } = realm.IDBFactory;
  const { databases, deleteDatabase } = prototype;
  const isEarlierCopy = (name: string): boolean =>
    name.startsWith(COPY_PREFIX) && !name.startsWith(prefix);
  const plain = (name: string): string => name.slice(prefix.length);
  const deleteEarlierCopies = async (factory: IDBFactory): Promise<void> => {
    for (const { name = "" } of await databases.call(factory))
      if (isEarlierCopy(name)) deleteDatabase.call(factory, name);
  };
  let isClean = false;
  for (const method of ["open", "deleteDatabase"]) {
    around<IDBFactory>(prototype, method, (call, factory, parameters) => {
      if (parameters.length > 0) parameters[0] = prefix + parameters[0];
      if (!isClean) deleteEarlierCopies(factory).catch(() => {});
      isClean = true;
      return call();
    });
  }
  afterGetter(realm.IDBDatabase.prototype, "name", plain);
  around(prototype, "databases", async (call) => {
    const own = ((await call()) as IDBDatabaseInfo[]).filter(({ name }) =>
      name?.startsWith(prefix),
    );
    return forGame(own.map(({ name = "", version }) => ({ name: plain(name), version })));
  });
  // Saved now. The clock patches them later, and would queue them behind the call that awaits them.
  const { removeEntry, getDirectoryHandle } = realm.FileSystemDirectoryHandle?.prototype ?? {};
  around(realm.StorageManager?.prototype, "getDirectory", async (call) => {
    const root = (await call()) as FileSystemDirectoryHandle;
    for await (const name of root.keys())
      if (isEarlierCopy(name))
        await removeEntry.call(root, name, { recursive: true }).catch(() => {});
    return getDirectoryHandle.call(root, prefix, { create: true });
  });
}
