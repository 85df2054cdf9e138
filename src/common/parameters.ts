import type { z } from "zod";
import en from "zod/v4/locales/en.js";
import type { JsonSchema } from "../protocol/catalog.ts";
import { CommandError } from "../protocol/command-error.ts";
import type { Problem } from "../protocol/envelope.ts";
import { LIMITS } from "../protocol/limits.ts";
import { quote } from "../util/text.ts";
import { canonical, type Finding, joinPath, wrongName } from "./canonical.ts";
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
): { data: unknown; problems: Finding[] } {
  const found: Finding[] = [];
  const given = canonical(parameters, root, "", { root, problems: found });
  const { data, error } = safeParse(args, given);
  const issues = (error?.issues ?? [])
    .slice(0, LIMITS.problems)
    .flatMap((one) => problemsOf(one, []));
  const repeats = ({ path, kind }: Finding): boolean =>
    kind === "not_a_choice" && found.some((problem) => problem.path === path);
  return { data, problems: [...found, ...issues.filter((issue) => !repeats(issue))] };
}

export function parameterError(
  subject: string,
  findings: Finding[],
  errorCode = "invalid_parameters",
): CommandError {
  const listed = findings.slice(0, LIMITS.problems);
  const lines = listed.map(({ path, message, valid }, index) => {
    // Where several wrong names have the same valid ones, only the last of them lists those.
    const repeats = listed.slice(index + 1).some((later) => later.valid === valid);
    return [path && `${path}:`, message, !repeats && valid].filter(Boolean).join(" ");
  });
  const problems = listed.map(
    ({ path, message, valid, nearest }): Problem => ({
      path,
      message: valid ? `${message} ${valid}` : message,
      ...(nearest && { nearest }),
    }),
  );
  const message = `Bad parameters for ${subject}. ${lines.join(" ")}`;
  return new CommandError(errorCode, message, { problems });
}

function safeParse(args: z.ZodType, given: unknown): z.ZodSafeParseResult<unknown> {
  // A game's own zod would compile a parser, which costs more than a command's one parse saves.
  const options = { error: explainIssue, reportInput: true, jitless: true };
  try {
    return args.safeParse(given, options);
  } catch (thrown) {
    // The error's class belongs to whichever zod made the schema, so ask the schema itself.
    const parsing = args._zod.run({ value: given, issues: [] }, { ...options, async: true });
    if (!(parsing instanceof Promise)) throw thrown;
    parsing.catch(() => {});
    const message =
      "The command's args has an async check or transform. Move that into its handler.";
    throw new CommandError("invalid_command", message);
  }
}

function isMissing({ input, code }: { input?: unknown; code?: string }): boolean {
  return input === undefined && code !== "custom";
}

function explainIssue(issue: z.core.$ZodRawIssue): ReturnType<z.core.$ZodErrorMap> {
  if (isMissing(issue)) return "Required, but missing.";
  if (issue.code === "invalid_type") {
    const expected = issue.expected === "int" ? "whole number" : issue.expected;
    return `Expected ${/^[aeiou]/.test(expected) ? "an" : "a"} ${expected}, got ${quote(issue.input)}.`;
  }
  if (issue.code === "invalid_value") return `${quote(issue.input)} is not a choice.`;
  // A game's own zod may have another language, or as zod/mini none.
  return en().localeError(issue);
}

/** A union's own message says only "invalid input", so report the branch of the value's type. */
function problemsOf(issue: z.core.$ZodIssue, within: readonly PropertyKey[]): Finding[] {
  const segments = [...within, ...issue.path];
  const fitting = (issue.code === "invalid_union" ? issue.errors : []).filter(
    ([first]) => first?.code !== "invalid_type" || first.path.length > 0,
  );
  if (fitting.length === 1) return fitting.flat().flatMap((inner) => problemsOf(inner, segments));
  const path = segments.reduce(joinPath, "");
  const message = /[.?]$/.test(issue.message) ? issue.message : `${issue.message}.`;
  if (isMissing(issue)) return [{ path, message, kind: "missing" }];
  if (issue.code !== "invalid_value") return [{ path, message }];
  const finding = wrongName(path, message, String(issue.input), issue.values.map(String));
  return [{ ...finding, kind: "not_a_choice" }];
}
