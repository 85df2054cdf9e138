import { isCommandError } from "../../protocol/command-error.ts";
import type { Wanted } from "../../protocol/commands/target.ts";
import { composed } from "../../util/text.ts";
import { patternTest } from "../scene/patterns.ts";
import { isFloat32Of } from "./coerce.ts";
import { enumNameOf } from "./enums.ts";
import { Member, type MemberScope, type Reading } from "./members.ts";

/** One entry of a target's `where`. An object that lacks the member, or cannot give it, fails. */
export function whereTest(
  scope: MemberScope,
  path: string,
  wanted: Wanted,
): (object: object) => boolean {
  const member = new Member(scope, { member: path });
  const fits = valueTest(wanted);
  return (object) => {
    try {
      const reading = member.readOn(object);
      return reading !== undefined && fits(reading);
    } catch (thrown) {
      if (isCommandError(thrown) && /^(eval_disabled|unsupported)$/.test(thrown.errorCode))
        throw thrown;
      return false;
    }
  };
}

/** Values compare as text, so that 1 finds the "1" of a DOM `dataset` or of a text object. */
function valueTest(wanted: Wanted): (reading: Reading) => boolean {
  if (wanted === null) return ({ value }) => value === null;
  const whole = composed(`${wanted}`);
  const fits =
    typeof wanted === "object" ? patternTest(wanted) : (text: string) => composed(text) === whole;
  return ({ value, shownText, enumNames }) => {
    if (typeof value === "object") return false;
    if (isFloat32Of(value, wanted)) return true;
    return [String(value), shownText, enumNameOf(enumNames, value)].some(
      (text) => text !== undefined && fits(text),
    );
  };
}
