import { isReachable, notPublic } from "../../common/member-names.ts";
import { CommandError } from "../../protocol/command-error.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { quote } from "../../util/text.ts";

/** One step: `.name`, `[0]`, `["a.b"]` or `['a.b']`. */
const STEP = /\s*(?:\.([^.[\]]*)|\[\s*(?:"([^"]*)"|'([^']*)'|([^\]"']*))\s*\]\s*)/y;

/** Splits `a.b[0]["c.d"]` into its names. Throws for a path that could never be read. */
export function parseMemberPath(path: string, privateMembers = false): string[] {
  const refuse = (problem: string): never => {
    throw new CommandError("invalid_member", `The member path ${quote(path)} ${problem}.`);
  };
  const text = path.trim().startsWith("[") ? path.trim() : `.${path.trim()}`;
  const segments: string[] = [];
  for (STEP.lastIndex = 0; STEP.lastIndex < text.length; ) {
    const [, dotted, doubleQuoted, singleQuoted, bare] = STEP.exec(text) ?? [];
    const segment = doubleQuoted ?? singleQuoted ?? (dotted ?? bare)?.trim();
    if (!segment) return refuse("is malformed. Write it as Health.CurrentHealth or items[0].name");
    if (!isReachable(segment, privateMembers))
      refuse(`has ${quote(segment)}, ${notPublic(segment)}`);
    if (segment.endsWith(")") && dotted) refuse("calls a method. Only fields and getters are read");
    if (segments.push(segment) > LIMITS.members.pathSegments)
      refuse(`has over ${LIMITS.members.pathSegments} parts`);
  }
  return segments;
}
