import type { WaitParameters, WaitResult } from "../../protocol/commands/wait.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { Runtime } from "../runtime.ts";
import { NotYetError } from "../scene/lookup-error.ts";
import { Member, type Reading, show } from "../values/members.ts";
import { thrownMessage } from "../values/thrown.ts";
import { refusedAt } from "./probes.ts";

export type Report = Pick<WaitResult, "report" | "reportErrors">;

/** Reads a wait's `report`. A path starts from the condition's own object if it can, else from a root. */
export function compileReport(
  runtime: Runtime,
  { report: paths, condition }: WaitParameters,
): () => Report {
  if (!paths) return () => ({});
  const target = "target" in condition ? condition.target : undefined;
  const findType = "findType" in condition ? condition.findType : undefined;
  const readers = paths.map((member, index) =>
    refusedAt(`report[${index}]`, () => {
      const fromRoot = new Member(runtime, { member });
      if (target === undefined && findType === undefined) return () => fromRoot.read();
      const fromOwner = new Member(runtime, { member, target, findType });
      return () => readEither(fromOwner, fromRoot);
    }),
  );
  return () => {
    const values: [string, unknown][] = [];
    const errors: [string, string][] = [];
    paths.forEach((path, index) => {
      try {
        values.push([
          path,
          show((readers[index] as () => Reading)(), runtime, LIMITS.reportedLength),
        ]);
      } catch (thrown) {
        errors.push([path, thrownMessage(thrown, runtime.scene)]);
      }
    });
    const reportErrors = errors.length > 0 ? Object.fromEntries(errors) : undefined;
    return { report: Object.fromEntries(values), reportErrors };
  };
}

function readEither(fromOwner: Member, fromRoot: Member): Reading {
  try {
    return fromOwner.read();
  } catch (thrown) {
    if (!(thrown instanceof NotYetError)) throw thrown;
    try {
      return fromRoot.read();
    } catch {
      throw thrown;
    }
  }
}
