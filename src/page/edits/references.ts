import { CommandError } from "../../protocol/command-error.ts";
import { quote, suggest } from "../../util/text.ts";
import { parseMemberPath } from "../values/member-path.ts";

/** `$id`, `$0`, and either with a path. */
const REFERENCE = /^\$([\w-]+)(?:\.(.+)|(\[.+))?$/s;

export interface Reference {
  text: string;
  /** An operation's id or index. */
  source: string;
  path: string[];
}

/** A copy of `value` in which each reference is what `resolve` gives, and each leading `$$` is `$`. */
export function replaceReferences(
  value: unknown,
  resolve: (reference: Reference) => unknown,
): unknown {
  if (typeof value === "string") {
    if (value.startsWith("$$")) return value.slice(1);
    const [, source, dotted, indexed] = REFERENCE.exec(value) ?? [];
    if (source === undefined) return value;
    const path = dotted ?? indexed;
    return resolve({ text: value, source, path: path ? parseMemberPath(path) : [] });
  }
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => replaceReferences(item, resolve));
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, replaceReferences(item, resolve)]),
  );
}

export function follow(result: unknown, { text, path }: Reference): unknown {
  return path.reduce((value, name) => {
    const holder = Object(value);
    if (Object.hasOwn(holder, name) && holder[name] !== undefined) return holder[name];
    const advice = suggest(name, Object.keys(holder), "It has");
    throw badReference(text, `leads to nothing at ${quote(name)}. ${advice}`);
  }, result);
}

export function badReference(text: string, problem: string): CommandError {
  return new CommandError("invalid_reference", `The reference ${quote(text)} ${problem}`);
}
