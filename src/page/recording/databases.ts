/**
 * Records each IndexedDB database as the game first opens it, and so costs other games nothing. In a
 * replay the game's database is a private one, which is first filled as the recording says.
 */
import { messageOf } from "../../protocol/command-error.ts";
import { quote } from "../../util/text.ts";
import { forGame } from "../platform/for-game.ts";
import { around } from "../platform/patch.ts";
import { COPY_PREFIX } from "../platform/private-storage.ts";
import { readDatabase, writeDatabase } from "./database-copy.ts";
import type { Recorder } from "./recorder.ts";
import type { SandboxContents } from "./sandbox.ts";

export function watchDatabases(
  recorder: Pick<Recorder, "update" | "omit">,
  sandbox: Pick<SandboxContents, "databases"> | undefined,
  opened: () => void,
): void {
  const { prototype } = IDBFactory;
  const { open } = prototype;
  const seen = new Set<string>();

  function prepare(factory: IDBFactory, name: string): Promise<void> | undefined {
    if (seen.has(name)) return undefined;
    if (seen.size === 0) opened();
    seen.add(name);
    const openIt = (version?: number): IDBOpenDBRequest => open.call(factory, name, version);
    if (sandbox && Object.hasOwn(sandbox.databases, name)) {
      writeDatabase(openIt, sandbox.databases[name] as SandboxContents["databases"][string]);
      delete sandbox.databases[name];
    }
    return readDatabase(openIt).then(
      (snapshot) => recorder.update({ type: "database", name, snapshot }),
      (thrown) => recorder.omit(`The database ${quote(name)}, since ${messageOf(thrown)}.`),
    );
  }

  for (const method of ["open", "deleteDatabase"]) {
    around<IDBFactory>(prototype, method, (call, factory, parameters) => {
      if (parameters.length === 0) return call();
      const reading = prepare(factory, `${parameters[0]}`);
      const request = call() as IDBOpenDBRequest;
      // An upgrade has to wait for our reading, which the game must not take for another tab.
      const hide = (event: Event): void => event.stopImmediatePropagation();
      if (reading) request.addEventListener("blocked", hide, { capture: true });
      void reading?.then(() => request.removeEventListener("blocked", hide, { capture: true }));
      return request;
    });
  }
  around(prototype, "databases", (call) =>
    (call() as Promise<IDBDatabaseInfo[]>).then((all) => {
      const waiting = Object.entries(sandbox?.databases ?? {}).filter(
        ([, { version }]) => version > 0,
      );
      return forGame([
        ...all.filter(({ name }) => !name?.startsWith(COPY_PREFIX)),
        ...waiting.map(([name, { version }]) => ({ name, version })),
      ]);
    }),
  );
}
