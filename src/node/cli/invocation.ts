import { isatty } from "node:tty";
import { parsePort } from "../host/ports.ts";
import { numberOf, takeFlags } from "./flags.ts";

const OUTPUT_FLAGS = { json: "switch", text: "switch", help: "switch" } as const;

const FLAGS = {
  ...OUTPUT_FLAGS,
  port: "value",
  page: "value",
  timeout: "value",
  stdin: "value",
  job: "switch",
  verbose: "switch",
  "omit-nulls": "switch",
} as const;

/** A command line, with the CLI's own flags taken out. */
export interface Invocation {
  words: string[];
  /** The words name a command of the game, even if the CLI has one of that name. */
  explicit: boolean;
  json: boolean;
  /** By `--json`, and not just by a pipe. Help is text unless it is. */
  jsonAsked: boolean;
  help: boolean;
  port: number | undefined;
  page: string | undefined;
  /** The parameter whose value comes from standard input. */
  stdin: string | undefined;
  request: { timeout?: number; job?: true; verbose?: true; omitNulls?: true };
}

/** For an error in a command line that could not be parsed. */
export function wantsJson(argv: string[]): boolean {
  const end = argv.indexOf("--");
  const flags = end < 0 ? argv : argv.slice(0, end);
  return flags.includes("--json") || (!flags.includes("--text") && !isatty(1));
}

export function parseInvocation(argv: string[]): Invocation {
  // After `command <name>` the flags are the game's, so that it can have a `page` of its own.
  const own = takeFlags(argv, FLAGS, (rest) => rest[0] === "command" && rest.length === 2);
  const output = takeFlags(own.rest, OUTPUT_FLAGS);
  const flags = { ...own.flags, ...output.flags };
  const explicit = output.rest[0] === "command";
  const { job, verbose, "omit-nulls": omitNulls } = flags;
  return {
    words: output.rest.slice(explicit ? 1 : 0),
    explicit,
    json: flags.json ?? (!flags.text && !isatty(1)),
    jsonAsked: flags.json ?? false,
    help: flags.help ?? false,
    port: flags.port === undefined ? undefined : parsePort(flags.port, "--port"),
    page: flags.page,
    stdin: flags.stdin,
    request: { timeout: numberOf("timeout", flags.timeout), job, verbose, omitNulls },
  };
}
