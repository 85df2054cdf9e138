import type { z } from "zod";
import en from "zod/v4/locales/en.js";
import type { JsonSchema } from "../protocol/catalog.ts";
import { CommandError, messageOf } from "../protocol/command-error.ts";
import type { Problem } from "../protocol/envelope.ts";
import { LIMITS } from "../protocol/limits.ts";
import { nearestName, quote, suggest } from "../util/text.ts";
import { canonical, joinPath } from "./canonical.ts";
import { toJsonSchema } from "./json-schema.ts";

/** Validates parameters and applies defaults. Throws one error that lists every problem. */
export function parseParameters<Args extends z.ZodType>(
  subject: string,
  args: Args,
  parameters: unknown,
  errorCode = "invalid_parameters",
): z.output<Args> {
  const { data, problems } = checkParameters(args, toJsonSchema(args), parameters);
  if (problems.length > 0) throw parameterError(subject, problems, errorCode);
  return data as z.output<Args>;
}

export function checkParameters(
  args: z.ZodType,
  root: JsonSchema,
  parameters: unknown,
): { data: unknown; problems: Problem[] } {
  const found: Problem[] = [];
  const given = canonical(parameters, root, "", { root, problems: found });
  const { data, error } = safeParse(args, given);
  const issues = (error?.issues ?? [])
    .slice(0, LIMITS.problems)
    .flatMap((one) => problemsOf(one, []));
  const repeats = ({ path, message }: Problem): boolean =>
    message.includes("is not a choice") && found.some((problem) => problem.path === path);
  return { data, problems: [...found, ...issues.filter((issue) => !repeats(issue))] };
}

export function parameterError(
  subject: string,
  problems: Problem[],
  errorCode = "invalid_parameters",
): CommandError {
  const listed = problems.slice(0, LIMITS.problems);
  const lines = listed.map(({ path, message }, index) => {
    // Several unknown names end in the same list of valid ones, which the last of them gives.
    const [valid] = / Valid: .*$/.exec(message) ?? [];
    const repeats = valid && listed.slice(index + 1).some((later) => later.message.endsWith(valid));
    return `${path && `${path}: `}${repeats ? message.slice(0, -valid.length) : message}`;
  });
  return new CommandError(errorCode, `Bad parameters for ${subject}. ${lines.join(" ")}`, {
    problems: listed,
  });
}

function safeParse(args: z.ZodType, given: unknown): z.ZodSafeParseResult<unknown> {
  try {
    // A game's own zod would compile a parser, which costs more than a command's one parse saves.
    return args.safeParse(given, { error: explainIssue, reportInput: true, jitless: true });
  } catch (thrown) {
    // Told by its text, since the class is that of whichever zod made the schema.
    if (!messageOf(thrown).includes(".parseAsync()")) throw thrown;
    const message =
      "The command's args has an async check or transform. Move that into its handler.";
    throw new CommandError("invalid_command", message);
  }
}

function explainIssue(issue: z.core.$ZodRawIssue): ReturnType<z.core.$ZodErrorMap> {
  if (issue.input === undefined && issue.code !== "custom") return "Required, but missing.";
  if (issue.code === "invalid_type") {
    const expected = issue.expected === "int" ? "whole number" : issue.expected;
    return `Expected ${/^[aeiou]/.test(expected) ? "an" : "a"} ${expected}, got ${quote(issue.input)}.`;
  }
  // A game's own zod may have another language, or as zod/mini none.
  if (issue.code !== "invalid_value") return en().localeError(issue);
  const advice = suggest(String(issue.input), issue.values.map(String));
  return `${quote(issue.input)} is not a choice. ${advice}`;
}

/** A union's own message says only "invalid input", so report the branch of the value's type. */
function problemsOf(issue: z.core.$ZodIssue, within: readonly PropertyKey[]): Problem[] {
  const segments = [...within, ...issue.path];
  const fitting = (issue.code === "invalid_union" ? issue.errors : []).filter(
    ([first]) => first?.code !== "invalid_type" || first.path.length > 0,
  );
  if (fitting.length === 1) return fitting.flat().flatMap((inner) => problemsOf(inner, segments));
  const message = /[.?]$/.test(issue.message) ? issue.message : `${issue.message}.`;
  const nearest =
    issue.code === "invalid_value" && typeof issue.input === "string"
      ? nearestName(issue.input, issue.values.map(String))
      : undefined;
  return [{ path: segments.reduce(joinPath, ""), message, ...(nearest && { nearest }) }];
}
