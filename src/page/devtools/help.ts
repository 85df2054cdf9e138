import type { Client } from "../../client/client.ts";
import { CommandTable } from "../../common/command-table.ts";
import { commandHelp, commandList } from "../../common/help-text.ts";
import { log } from "../platform/natives.ts";

const USAGE = `sameframe: wait for a condition in the game, and get that very frame.

  await sameframe.call("get_value", { member: "Time.frameCount" })   run a command
  await sameframe.exec("editor_step --frames 10")                    a command line, as an envelope
  await sameframe.waitFor(condition, { on_met: { capture: {} } })    wait, and capture that frame
  await sameframe.arm(condition)                                     a handle: result, status, cancel
  await sameframe.show(captureOrWaitResult)                          look at a capture, or take one
  await sameframe.status()
  await sameframe.help("wait_for")                                   a command's parameters

A condition is { member: "Time.frameCount", op: "greaterThan", value: 600 }.`;

export async function help(client: Client, command?: string): Promise<string> {
  const { commands } = await client.commands();
  const table = new CommandTable(commands.map((entry) => [entry.name, entry]));
  const text =
    command === undefined
      ? `${USAGE}\n\nCommands:\n${commandList(commands)}`
      : commandHelp(table.named(command));
  log(text);
  return text;
}
