#!/usr/bin/env node
import { version } from "../../../package.json";
import { failureOf } from "../../common/envelope.ts";
import { EXIT } from "./exit-code.ts";
import { operands } from "./flags.ts";
import { type Invocation, parseInvocation, wantsJson } from "./invocation.ts";
import { print, printFailure } from "./output.ts";
import { runCommand } from "./run-command.ts";
import { USAGE } from "./usage.ts";

type Subcommand = (words: string[], invocation: Invocation) => Promise<number>;

// Whatever a plain command does not need is loaded on demand, since start-up is most of its time.
const queries = (): Promise<typeof import("./queries.ts")> => import("./queries.ts");

const SUBCOMMANDS = new Map<string, () => Promise<Subcommand>>([
  ...(["commands", "status", "pages", "job", "cancel", "progress"] as const).map(
    (name) => [name, async () => (await queries())[name]] as const,
  ),
  ["open", async () => (await import("./open.ts")).open],
  ["close", async () => (await import("./close.ts")).close],
  ["init", async () => (await import("./init.ts")).init],
  ["record", async () => (await import("./record.ts")).record],
  ["replay", async () => (await import("./replay.ts")).replay],
  ["seek", async () => (await import("./hosted-run.ts")).seek],
  ["save", async () => (await import("./hosted-run.ts")).save],
  ["codegen", async () => (await import("./codegen.ts")).codegen],
  ["check", async () => (await import("./check.ts")).check],
  ["explore", async () => (await import("./explore.ts")).explore],
  ["mcp", async () => serveAgent],
]);

async function serveAgent(words: string[], { port, page }: Invocation): Promise<number> {
  operands("mcp", words);
  await (await import("../mcp/server.ts")).serveMcp({ port, page }, version);
  return EXIT.ok;
}

async function main(argv: string[]): Promise<number> {
  const invocation = parseInvocation(argv[0] === "help" ? ["--help", ...argv.slice(1)] : argv);
  const [name, ...words] = invocation.words;
  const subcommand = invocation.explicit ? undefined : SUBCOMMANDS.get(`${name?.toLowerCase()}`);
  if (name === "--version" || name === "-v") {
    print(version);
    return EXIT.ok;
  }
  if (name === undefined || (subcommand && invocation.help)) {
    print(USAGE);
    return invocation.help ? EXIT.ok : EXIT.usage;
  }
  if (subcommand) return (await subcommand())(words, invocation);
  if (invocation.help) return (await queries()).describeCommand(name, invocation);
  return runCommand(invocation);
}

// A reader such as `head` may leave before the output ends.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

const argv = process.argv.slice(2);
void main(argv)
  .catch((thrown: unknown) => printFailure(failureOf(thrown), wantsJson(argv)))
  .then((code) => {
    process.exitCode = code;
  });
