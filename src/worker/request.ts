import { z } from "zod";
import { parameterError, parseParameters } from "../common/parameters.ts";
import { LONGEST_TIMEOUT_MS } from "../common/request.ts";
import type { CatalogEntry } from "../protocol/catalog.ts";
import { CommandError } from "../protocol/command-error.ts";
import { builtInNamed } from "../protocol/commands/index.ts";
import type { CommandRequest, Envelope, Problem, RequestOptions } from "../protocol/envelope.ts";
import type { PageCall } from "../protocol/wire.ts";
import { looseName, quote } from "../util/text.ts";
import { tokenize } from "../util/tokenizer.ts";
import { bindArgv } from "./argv.ts";
import type { Catalog } from "./catalog.ts";
import { codeWords } from "./code-words.ts";

const requestShape = z
  .object({
    command: z.string().optional(),
    parameters: z.record(z.string(), z.unknown()).nullish(),
    commandLine: z.string().optional(),
    argv: z.array(z.string()).optional(),
    job: z.boolean().optional(),
    verbose: z.boolean().optional(),
    omitNulls: z.boolean().optional(),
    whenReady: z.boolean().optional(),
    timeout: z.number().positive().max(LONGEST_TIMEOUT_MS).optional(),
  })
  .refine(
    ({ command, commandLine, argv }) =>
      [command, commandLine, argv].filter((form) => form !== undefined).length === 1,
    "Give exactly one of command, commandLine and argv.",
  )
  .refine(
    ({ command, parameters }) => command !== undefined || !parameters,
    "parameters goes with command. A command line carries its own, as --name value.",
  );

export interface BoundRequest extends RequestOptions {
  entry: CatalogEntry;
  parameters: Record<string, unknown>;
}

export interface CheckedRequest extends RequestOptions {
  name: string;
  /** Parameters, or the words of a command line. */
  input: Record<string, unknown> | string[];
}

/** Checks the form of a request from any client. */
export function checkRequest(request: unknown): CheckedRequest {
  const { command, parameters, commandLine, argv, ...options } = parseParameters(
    "the request",
    requestShape,
    request,
    "invalid_request",
  );
  if (command !== undefined) return { ...options, name: command, input: parameters ?? {} };
  const [name, ...words] = argv ?? wordsOf(commandLine ?? "");
  if (name === undefined) {
    const message = "The command line is empty. Begin with a command, such as editor_status.";
    throw new CommandError("invalid_request", message);
  }
  return { ...options, name, input: words };
}

export function bindRequest(
  { name, input, ...options }: CheckedRequest,
  catalog: Catalog,
): BoundRequest {
  const entry = catalog.get(name);
  return { ...options, entry, parameters: Array.isArray(input) ? bindArgv(entry, input) : input };
}

/** Whether a request, in any of its forms, is for this built-in command with these parsed parameters. */
export function asksFor(
  request: CommandRequest,
  { command, parameters }: Pick<PageCall, "command" | "parameters">,
  catalog: Catalog,
): boolean {
  const bound = bindRequest(checkRequest(request), catalog);
  const spec = builtInNamed(bound.entry.name);
  if (spec?.name !== command) return false;
  const parsed = parseParameters(command, spec.args, bound.parameters);
  return JSON.stringify(parsed) === JSON.stringify(parameters);
}

/** For a command line, lifts the problems into `argProblems`, whichever thread found them. */
export function withArgProblems(outcome: Envelope, request: CommandRequest): Envelope {
  if (outcome.success || !/^invalid_(parameters|request)$/.test(outcome.errorCode)) return outcome;
  const { details, ...rest } = outcome;
  const { problems } = { ...(details as { problems?: Problem[] }) };
  const isLine = ["commandLine", "argv"].some((key) => key in { ...request });
  return isLine && problems ? { ...rest, argProblems: problems } : outcome;
}

function wordsOf(line: string): string[] {
  const { tokens, open } = tokenize(line);
  const words = tokens.map(({ text }) => text);
  const [name = ""] = words;
  if (!open) return looseName(name) === "eval" ? [name, ...codeWords(line)] : words;
  const message =
    open.mark === "\\"
      ? "The line ends in a backslash. Remove it, or write \\\\ for a literal one."
      : `The ${open.mark} at character ${open.at + 1} is never closed: ${quote(line.slice(open.at))}.`;
  throw parameterError("the command line", [{ path: "", message }], "invalid_request");
}
