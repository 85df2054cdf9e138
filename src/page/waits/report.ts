import type { WireCondition } from "../../protocol/commands/condition.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { NotYetError } from "../scene/lookup-error.ts";
import { Member, type MemberScope, type Reading, show } from "../values/members.ts";
import { thrownMessage } from "../values/thrown.ts";
import type { Report } from "./sampler.ts";

interface ReportEntry {
  member: string;
  read(): Reading;
}

/** A path in a wait's `report` starts from the condition's own object if it can, else from a root. */
export function reportEntry(
  scope: MemberScope,
  member: string,
  condition: WireCondition,
): ReportEntry {
  const target = "target" in condition ? condition.target : undefined;
  const findType = "findType" in condition ? condition.findType : undefined;
  const fromRoot = new Member(scope, { member });
  if (target === undefined && findType === undefined)
    return { member, read: () => fromRoot.read() };
  const fromOwner = new Member(scope, { member, target, findType });
  return { member, read: () => readEither(fromOwner, fromRoot) };
}

export function readReport(scope: MemberScope, entries: ReportEntry[]): Report {
  const values: [string, unknown][] = [];
  const errors: [string, string][] = [];
  for (const { member, read } of entries) {
    try {
      values.push([member, show(read(), scope, LIMITS.reportedLength)]);
    } catch (thrown) {
      errors.push([member, thrownMessage(thrown, scope.scene)]);
    }
  }
  const reportErrors = errors.length > 0 ? Object.fromEntries(errors) : undefined;
  return { report: Object.fromEntries(values), reportErrors };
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
