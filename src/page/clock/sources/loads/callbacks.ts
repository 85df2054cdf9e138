import { around } from "../../../platform/patch.ts";
import type { SourceHost } from "../../source.ts";

/** IndexedDB and `toBlob` call the game back directly. They hold time, and land as they arrive. */
export function callbackLoads({ loads }: SourceHost): void {
  function holdForDatabase(owner: object, name: string, endings: string[]): void {
    around(owner, name, (call) => {
      const work = call() as EventTarget;
      loads.holdUntil("IndexedDB", work, endings);
      return work;
    });
  }
  for (const name of ["open", "deleteDatabase"])
    holdForDatabase(IDBFactory.prototype, name, ["success", "error", "blocked"]);
  holdForDatabase(IDBDatabase.prototype, "transaction", ["complete", "abort"]);

  around(globalThis.HTMLCanvasElement?.prototype, "toBlob", (call, _, parameters) => {
    const [callback] = parameters;
    if (typeof callback !== "function") return call();
    parameters[0] = (blob: Blob | null): void => {
      release();
      callback(blob);
    };
    call();
    const release = loads.hold("toBlob");
  });
}
