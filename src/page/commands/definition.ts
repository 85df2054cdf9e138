import { z } from "zod";
import { alternatives, toJsonSchema } from "../../common/json-schema.ts";
import type { BuiltInSpec, CommandDefinition } from "../../protocol/command.ts";
import { CommandError, messageOf } from "../../protocol/command-error.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { quote } from "../../util/text.ts";
import { withGate } from "./confirm-gate.ts";

/** What a command line takes unquoted, and what MCP allows a tool to be called. */
const NAME = /^[a-z][\w.-]*$/i;
const TAG = /^[\w.-]+(\/[\w.-]+)*$/;
const SWITCHES = [
  "mainThreadRequired",
  "runtimeOnly",
  "readOnly",
  "requiresConfirm",
  "undoable",
] as const;
const MISTAKEN_FOR_ARGS = ["arguments", "parameters", "params", "schema", "inputSchema"];
const ARGS_EXAMPLE = "such as z.object({ count: z.int() })";

/** Checks what a game declared, which may be untyped. Throws one error with every problem. */
export function specOf(command: CommandDefinition): BuiltInSpec {
  if (typeof command !== "object" || command === null) {
    const message = "A command is one object: { name, description, args, handler }.";
    throw new CommandError("invalid_command", message);
  }
  const { name, description, tags = [], args = z.object({}) } = command;
  const problems = [
    !(typeof name === "string" && NAME.test(name) && name.length <= LIMITS.commandName) &&
      `name must be a letter and then up to ${LIMITS.commandName - 1} letters, digits, "_", "-" or ".".`,
    !(typeof description === "string" && description.trim()) &&
      "description must say what the command does.",
    typeof command.handler !== "function" && "handler must be a function.",
    command.preview !== undefined &&
      typeof command.preview !== "function" &&
      "preview must be a function.",
    !(Array.isArray(tags) && tags.every((tag) => typeof tag === "string" && TAG.test(tag))) &&
      `tags must be a list of paths such as ["level", "level/spawn"], not ${quote(tags)}.`,
    typeof (command.package ?? "") !== "string" && "package must be a string.",
    ...SWITCHES.map(
      (key) => typeof (command[key] ?? true) !== "boolean" && `${key} must be true or false.`,
    ),
    ...MISTAKEN_FOR_ARGS.map((key) => !command.args && key in command && `Rename ${key} to args.`),
    problemWithArgs(args),
  ].filter(Boolean);
  if (problems.length > 0) {
    const message = `Cannot register the command ${quote(name)}. ${problems.join(" ")}`;
    throw new CommandError("invalid_command", message);
  }
  return withGate({
    ...command,
    name,
    description,
    args,
    tags: tags.map((tag) => tag.toLowerCase()),
  });
}

/** Goes by shape, since the schema may come from the game's own copy of zod. */
function problemWithArgs(args: z.ZodType): string | undefined {
  if (!args?._zod) {
    return typeof args?.safeParse === "function"
      ? 'args comes from zod 3. Use zod 4 (from 3.25 on, import "zod/v4") or sameframe.z.'
      : `args must be a zod schema, ${ARGS_EXAMPLE}.`;
  }
  try {
    const schema = toJsonSchema(args);
    const shapes = alternatives(schema, schema);
    if (shapes.length === 1 && shapes[0]?.type === "object") return undefined;
    return `args must be an object schema, ${ARGS_EXAMPLE}.`;
  } catch (thrown) {
    return `args has no JSON Schema: ${messageOf(thrown)}`;
  }
}
