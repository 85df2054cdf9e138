import type { CallToolResult } from "@modelcontextprotocol/server";
import { z } from "zod";
import type { Client } from "../../client/client.ts";
import { commandHelp, commandList } from "../../common/help-text.ts";
import type { BuiltInSpec } from "../../protocol/command.ts";
import { captureGameView } from "../../protocol/commands/capture.ts";
import { simulateKey, simulatePointer } from "../../protocol/commands/input.ts";
import { waitFor } from "../../protocol/commands/wait.ts";
import { type Envelope, failure } from "../../protocol/envelope.ts";
import { runtimeOptions } from "../../protocol/options.ts";
import type { Status } from "../../protocol/status.ts";
import { entryNamed } from "../catalog-entry.ts";
import { isFailedWait } from "../failed-wait.ts";
import { explore } from "./explore-tool.ts";
import { recording } from "./recording-tool.ts";
import { replyOf, sizedForModel, textReply } from "./replies.ts";
import { type Call, ownTool, type Tool } from "./tool.ts";
import { outline, type ToolInput } from "./tool-schema.ts";

async function exec(command: string, parameters: ToolInput, call: Call): Promise<Envelope> {
  const client = await call.session.client();
  const options = { whenReady: true, signal: call.signal };
  const sized = sizedForModel(command, parameters);
  const { status, stalledSinceFrame } = await currentStatus(client);
  if (status !== "stalled") return client.exec(command, sized, options);
  // An agent gives up before a request would time out. Some reads are answered even in a stall.
  const envelope = await client.exec(command, sized, { ...options, timeout: 1 });
  if (envelope.success || envelope.errorCode !== "timeout") return envelope;
  const error = `The game has hung since frame ${stalledSinceFrame}, so ${command} did not run. Run console to see its last messages; try again, or open it afresh.`;
  return { ...failure("stalled", error), retryable: true };
}

/** `editor_status` answers when the page does, or else as soon as the page counts as stalled. */
async function currentStatus(client: Client): Promise<Status> {
  await client.exec("editor_status");
  return client.status();
}

async function run(command: string, parameters: ToolInput, call: Call): Promise<CallToolResult> {
  const envelope = await exec(command, parameters, call);
  return replyOf(envelope, !envelope.success || isFailedWait(command, envelope.result));
}

/** A tool that is one built-in command, under a shorter name. */
function commandTool(name: string, spec: BuiltInSpec, more = "", only?: string[]): Tool {
  return {
    name,
    description: `${spec.description} ${more}`.trim(),
    inputSchema: outline(spec.args, only),
    run: (parameters, call) => run(spec.name, parameters, call),
  };
}

const open = ownTool(
  "open",
  "Open a game in a headless browser. Without url, join the page that is open under the project's dev server.",
  z.object({
    url: z.string().optional().describe("A URL, a folder with index.html, or an HTML file"),
    clock: runtimeOptions().shape.clock.describe(
      "stepped: time moves only during wait, input and editor_step, so the game waits for you",
    ),
    seed: runtimeOptions().shape.seed,
    date: z.union([z.string(), z.number()]).optional().describe("Such as 2025-12-24 18:30"),
    privateMembers: runtimeOptions().shape.privateMembers.describe("Reach _names in the game"),
    page: z.string().optional().describe("Without url: which page, by a part of its URL"),
  }),
  async ({ url, page, ...options }, { session, signal }) => {
    if (!url && Object.keys(options).length > 0) {
      return textReply(
        "clock, seed, date and privateMembers need url: a page that is already open keeps its own.",
        true,
      );
    }
    const warning = await (url ? session.open(url, options, signal) : session.join(page));
    const status = await (await session.client()).status();
    const envelope = { success: true as const, result: status, warnings: warning ? [warning] : [] };
    return replyOf(envelope, status.status === "disconnected");
  },
);

const look: Tool = {
  name: "look",
  description: "See the game: an image, and the text and buttons that a player can see.",
  inputSchema: outline(captureGameView.args, ["source", "target", "max_resolution"]),
  async run(parameters, call) {
    const capture = await exec(captureGameView.name, parameters, call);
    if (!capture.success) return replyOf(capture);
    const scene = await exec("describe_scene", {}, call);
    // A canvas that cannot be read fails the description, but the DOM around it is in the details.
    const seen = scene.success
      ? scene.result
      : { ...(scene.details as object), incomplete: scene.error };
    return replyOf({ ...capture, result: { capture: capture.result, scene: seen } });
  },
};

const runAny = ownTool(
  "run",
  "Run any command, such as editor_play, editor_step, get_value, console or one of the game's own.",
  z.object({
    command: z.string().describe("Its name"),
    parameters: z.record(z.string(), z.unknown()).optional(),
  }),
  ({ command, parameters = {} }, call) => run(command, parameters, call),
);

const commands = ownTool(
  "commands",
  "List the commands that run takes, the game's own included, or give one's parameters in full.",
  z.object({
    query: z.string().optional().describe("Words to look for"),
    name: z.string().optional().describe("The command to describe"),
  }),
  async ({ query, name }, { session }) => {
    const catalog = await (await session.client()).commands(name ? {} : { query });
    if (!name) return textReply(commandList(catalog.commands) || "No command matches.");
    const entry = entryNamed(catalog, name);
    return textReply(`${commandHelp(entry)}\n\n${JSON.stringify(entry.schema)}`);
  },
);

export const TOOLS: readonly Tool[] = [
  open,
  look,
  commandTool("key", simulateKey),
  commandTool("pointer", simulatePointer, 'A target is like {"text":"Play"}.'),
  commandTool(
    "wait",
    waitFor,
    'Example: {"condition":{"member":"Match.Score","op":"greaterThan","value":9},"on_met":{"capture":{}}}. For more, call commands with name wait_for.',
    ["condition", "timeout_s", "on_met", "tolerate_missing", "async"],
  ),
  runAny,
  commands,
  explore,
  recording,
];
