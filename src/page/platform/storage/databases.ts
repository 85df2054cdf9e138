/**
 * Reads each IndexedDB database as the game first opens it, and so costs other games nothing. In a
 * replay the game's database is a private one, which is first filled as the recording says.
 */
import { messageOf } from "../../../protocol/command-error.ts";
import { forGame } from "../for-game.ts";
import { around } from "../patch.ts";
import { storage } from "./copies.ts";
import { readDatabase, writeDatabase } from "./database-copy.ts";
import { COPY_PREFIX, isForReal } from "./private-storage.ts";
import { WriteThrough } from "./write-through.ts";

export function watchDatabases(): void {
  const { copies, news } = storage;
  const { prototype } = IDBFactory;
  const { open } = prototype;
  const seen = new Set<string>();
  const writeThrough = copies?.isOwn ? new WriteThrough(copies) : undefined;
  // A worker has opened it.
  news.on((item) => "name" in item && delete copies?.databases[item.name]);

  function prepare(factory: IDBFactory, name: string): Promise<void> | undefined {
    if (seen.has(name)) return undefined;
    seen.add(name);
    const openIt = (version?: number): IDBOpenDBRequest => open.call(factory, name, version);
    const waiting = copies && Object.hasOwn(copies.databases, name) && copies.databases[name];
    if (waiting) writeDatabase(openIt, waiting);
    delete copies?.databases[name];
    return readDatabase(openIt).then(
      (snapshot) => news.emit({ name, snapshot }),
      (thrown) => news.emit({ name, problem: messageOf(thrown) }),
    );
  }

  for (const method of ["open", "deleteDatabase"]) {
    around<IDBFactory>(prototype, method, (call, factory, parameters) => {
      if (parameters.length === 0 || isForReal()) return call();
      const name = `${parameters[0]}`;
      const reading = prepare(factory, name);
      const request = call() as IDBOpenDBRequest;
      writeThrough?.requested(method, name, request);
      // An upgrade has to wait for our reading, which the game must not take for another tab.
      const hide = (event: Event): void => event.stopImmediatePropagation();
      if (reading) request.addEventListener("blocked", hide, { capture: true });
      void reading?.then(() => request.removeEventListener("blocked", hide, { capture: true }));
      return request;
    });
  }
  around(prototype, "databases", (call) =>
    (call() as Promise<IDBDatabaseInfo[]>).then((all) => {
      const made = all.filter(({ name }) => !name?.startsWith(COPY_PREFIX));
      const waiting = Object.entries(copies?.databases ?? {}).filter(
        ([name, { version }]) => version > 0 && !made.some((other) => other.name === name),
      );
      return forGame([...made, ...waiting.map(([name, { version }]) => ({ name, version }))]);
    }),
  );
}
