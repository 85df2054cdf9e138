/**
 * Records each IndexedDB database as the game first opens it, and so costs other games nothing. In a
 * replay the game gets a database of another name, which is first filled as the recording says.
 */
import { messageOf } from "../../protocol/command-error.ts";
import { quote } from "../../util/text.ts";
import { forGame } from "../platform/for-game.ts";
import { afterGetter, around } from "../platform/patch.ts";
import { readDatabase, writeDatabase } from "./database-copy.ts";
import type { Recorder } from "./recorder.ts";
import type { SandboxContents } from "./sandbox.ts";

const PREFIX = "sameframe-replay-";

export function watchDatabases(
  recorder: Pick<Recorder, "update" | "omit">,
  sandbox: Pick<SandboxContents, "id" | "databases"> | undefined,
): void {
  const { prototype } = IDBFactory;
  const { open, deleteDatabase, databases } = prototype;
  const prefix = sandbox ? `${PREFIX}${sandbox.id}:` : "";
  const seen = new Set<string>();

  function prepare(factory: IDBFactory, name: string): Promise<void> | undefined {
    if (seen.has(name)) return undefined;
    if (seen.size === 0 && sandbox) deleteEarlierCopies(factory);
    seen.add(name);
    const openIt = (version?: number): IDBOpenDBRequest =>
      open.call(factory, prefix + name, version);
    if (sandbox && Object.hasOwn(sandbox.databases, name)) {
      writeDatabase(openIt, sandbox.databases[name] as SandboxContents["databases"][string]);
      delete sandbox.databases[name];
    }
    return readDatabase(openIt).then(
      (snapshot) => recorder.update({ type: "database", name, snapshot }),
      (thrown) => recorder.omit(`The database ${quote(name)}, since ${messageOf(thrown)}.`),
    );
  }

  function deleteEarlierCopies(factory: IDBFactory): void {
    void databases.call(factory).then((all) => {
      for (const { name = "" } of all)
        if (name.startsWith(PREFIX) && !name.startsWith(prefix)) deleteDatabase.call(factory, name);
    });
  }

  for (const method of ["open", "deleteDatabase"]) {
    around<IDBFactory>(prototype, method, (call, factory, parameters) => {
      if (parameters.length === 0) return call();
      const reading = prepare(factory, `${parameters[0]}`);
      parameters[0] = prefix + parameters[0];
      const request = call() as IDBOpenDBRequest;
      // An upgrade has to wait for our reading, which the game must not take for another tab.
      const hide = (event: Event): void => event.stopImmediatePropagation();
      if (reading) request.addEventListener("blocked", hide, { capture: true });
      void reading?.then(() => request.removeEventListener("blocked", hide, { capture: true }));
      return request;
    });
  }
  const plain = (name: string): string => name.slice(prefix.length);
  if (sandbox) afterGetter(IDBDatabase.prototype, "name", plain);
  around(prototype, "databases", (call) =>
    (call() as Promise<IDBDatabaseInfo[]>).then((all) => {
      const own = all.filter(({ name = "" }) =>
        prefix ? name.startsWith(prefix) : !name.startsWith(PREFIX),
      );
      const waiting = Object.entries(sandbox?.databases ?? {}).filter(
        ([, { version }]) => version > 0,
      );
      return forGame([
        ...own.map(({ name = "", version }) => ({ name: plain(name), version })),
        ...waiting.map(([name, { version }]) => ({ name, version })),
      ]);
    }),
  );
}
